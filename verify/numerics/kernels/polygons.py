"""Cuts a box into the linear regions of a ReLU network, depth first.

On a piece where all earlier layers keep their pattern, a unit is a line a x + b y + c. A unit whose
line misses the piece is settled for everything cut from that piece, so each piece looks only at
the units that crossed its parent, and the work follows the number of regions.
"""

from verify.numerics.kernels.language import Floats, Ints, kernel
from verify.numerics.kernels.products import multiply, padded

# A corner this near a line, relative to the size of the line's terms, lies on it. Without this,
# round-off would open slivers wherever three lines meet or two coincide.
TOLERANCE = 1e-12
ABOVE, BELOW = 1, 2

# A piece on the stack: where its corners are, its layer, how many of that layer's units are
# undecided, and the unit that cut it out with the side that it lies on.
START, CORNERS, LAYER, UNDECIDED, CUTTER, SIDE = range(6)
FIELDS = 6


@kernel
def height(line: Floats, x: float, y: float) -> float:
    """`line` is a, b, c and the slack within which the height counts as zero."""
    value = line[0] * x + line[1] * y + line[2]
    return value if abs(value) > line[3] else 0.0


@kernel
def sides(line: Floats, polygon: Floats, corners: int) -> int:
    found = 0
    for i in range(corners):
        value = height(line, polygon[2 * i], polygon[2 * i + 1])
        found |= (ABOVE if value > 0.0 else 0) | (BELOW if value < 0.0 else 0)
    return found


@kernel
def clip(out: Floats, polygon: Floats, corners: int, line: Floats, sign: float) -> int:
    """Writes the part of the polygon where sign * height >= 0, and returns its corner count."""
    kept = 0
    x0, y0 = polygon[2 * corners - 2], polygon[2 * corners - 1]
    h0 = sign * height(line, x0, y0)
    for i in range(corners):
        x1, y1 = polygon[2 * i], polygon[2 * i + 1]
        h1 = sign * height(line, x1, y1)
        if h0 < 0.0 < h1 or h1 < 0.0 < h0:
            t = h0 / (h0 - h1)
            out[2 * kept], out[2 * kept + 1] = x0 + t * (x1 - x0), y0 + t * (y1 - y0)
            kept += 1
        if h1 >= 0.0:
            out[2 * kept], out[2 * kept + 1] = x1, y1
            kept += 1
        x0, y0, h0 = x1, y1, h1
    return kept


@kernel
def compose(
    lines: Floats, side: Ints, fan_in: int, fan_out: int, w: Floats, reach: float, scratch: Floats
) -> None:
    """Follows `fan_in` lines by those of the next layer, whose weights end in a row of biases."""
    width = padded(fan_out)
    outputs, terms = scratch, scratch[4 * fan_in :]
    for i in range(4 * fan_in):
        outputs[i] = lines[i] if side[i >> 2] == ABOVE else 0.0
    multiply(terms, outputs, 1, 4, w, 4, fan_in, width, False)
    for j in range(fan_out):
        a, b, c = terms[j], terms[width + j], terms[2 * width + j] + w[fan_in * width + j]
        line = lines[4 * (fan_in + j) :]
        line[0], line[1], line[2] = a, b, c
        line[3] = TOLERANCE * ((abs(a) + abs(b)) * reach + abs(c))


@kernel
def copy(out: Floats, source: Floats, count: int) -> None:
    for i in range(count):
        out[i] = source[i]


@kernel
def cut_box(
    weights: Floats,
    weight_starts: Ints,
    unit_starts: Ints,
    depth: int,
    reach: float,
    lines: Floats,
    side: Ints,
    units: Ints,
    scratch: Floats,
    stack: Ints,
    xy: Floats,
    room: int,
    limit: int,
) -> int:
    """Counts the regions of the piece at the bottom of the stack; -1 past `limit` or `room`.

    Layer 0 is the two inputs.
    """
    regions, top = 0, 0
    while top >= 0:
        piece = stack[top * FIELDS :]
        polygon, corners, layer = xy[piece[START] :], piece[CORNERS], piece[LAYER]
        side[piece[CUTTER]] = piece[SIDE]

        # Settle the units that miss this piece, and move those that cross it to the front.
        undecided, crossing = units[unit_starts[layer] :], 0
        for i in range(piece[UNDECIDED]):
            unit = undecided[i]
            side[unit] = sides(lines[4 * unit :], polygon, corners)
            if side[unit] == ABOVE | BELOW:
                undecided[i], undecided[crossing] = undecided[crossing], unit
                crossing += 1

        if crossing > 0:
            if piece[START] + 12 * corners > room:
                return -1
            cutter, other = undecided[crossing - 1], piece[FIELDS:]
            whole = polygon[8 * corners :]
            copy(whole, polygon, 2 * corners)
            piece[CORNERS] = clip(polygon, whole, corners, lines[4 * cutter :], 1.0)
            other[START] = piece[START] + 2 * piece[CORNERS]
            other[CORNERS] = clip(xy[other[START] :], whole, corners, lines[4 * cutter :], -1.0)
            piece[SIDE], other[SIDE], other[LAYER] = ABOVE, BELOW, layer
            piece[CUTTER] = other[CUTTER] = cutter
            piece[UNDECIDED] = other[UNDECIDED] = crossing - 1
            top += 1
        elif layer < depth:
            first, following = unit_starts[layer], unit_starts[layer + 1]
            fan_in, fan_out = following - first, unit_starts[layer + 2] - following
            w = weights[weight_starts[layer] :]
            compose(lines[4 * first :], side[first:], fan_in, fan_out, w, reach, scratch)
            piece[LAYER], piece[UNDECIDED] = layer + 1, fan_out
        else:
            if regions == limit:
                return -1
            regions += 1
            top -= 1
    return regions
