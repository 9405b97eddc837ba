"""The page of `rerun`, and its errors."""

from verify.text import Text

UPDATED = Text("고쳐 씀", "updated")
STOPPED = Text("실행 중단", "STOPPED")
EMPTY = Text("출력 없음", "NO OUTPUT")
RANDOM = Text("무작위", "random")
FRAGILE = Text("불안정", "fragile")

FIGURE = Text("문서에는 {stored}, 실행 결과는 {ours}", "{stored}, but the code prints {ours}")
WORDS = Text(
    "문서에는 '{stored}', 실행 결과는 '{ours}'", "'{stored}', but the code prints '{ours}'"
)
NOT_PRINTED = Text("코드가 출력하지 않는 내용: '{stored}'", "the code does not print '{stored}'")
NOT_STORED = Text("문서에 없는 출력: '{ours}'", "the code also prints '{ours}'")
MOVES = Text(
    "{stored}: 이번에는 같지만 다른 실행에서는 달라짐", "{stored} matches now, but not in every run"
)
RANGE = Text(" ({runs}회 실행에서 {low} ~ {high})", " ({low} to {high} in {runs} runs)")
SAFE = Text(". 믿을 수 있는 자리까지 쓰면 {safe}", "; safe to print: {safe}")
NONE_SAFE = Text(". 믿을 수 있는 자리가 없음", "; no digit is safe")
MORE = Text(
    "외 {count}건. --verbose를 붙이면 모두 나온다.", "and {count} more, which --verbose lists"
)

SET_A_SEED = Text(
    "무작위 수치는 같은 컴퓨터에서도 실행할 때마다 달라진다. np.random.default_rng(0)처럼 시드를 정하고, 걸린 시간은 출력에서 빼는 것이 좋다.",
    "A random figure changes from one run to the next. Set a seed, as in np.random.default_rng(0), and leave timings out.",
)
FEWER_DIGITS = Text(
    "불안정한 수치는 이 컴퓨터에서는 맞지만 독자의 컴퓨터에서는 반올림 오차 때문에 다르게 나올 수 있다. 자릿수를 줄여서 출력하는 것이 좋다.",
    "A fragile figure matches on this computer, but round-off can give readers another. Print fewer digits.",
)
TRY_UPDATE = Text(
    "코드가 맞다면 --update로 달라진 출력만 고쳐 쓸 수 있다.",
    "If the code is right, --update rewrites the output that is different.",
)
NOT_COPIED = Text(
    "너무 커서 임시 폴더에 복사하지 않은 것: {names}",
    "too large to copy to the scratch folder: {names}",
)
FAILED_TWINS = Text(
    "반올림 오차를 재는 실행 중 {count}회가 끝까지 가지 못해서, 오차를 실제보다 작게 쟀을 수 있다.",
    "{count} of the runs that measure round-off did not finish, so it may be larger than measured.",
)
COUNTS = Text(
    "일치 {equal}, 반올림 오차 {explained}, 무작위 {random}, 불일치 {different}",
    "{equal} equal, {explained} round-off, {random} random, {different} different",
)
LEFT_OUT = Text(
    ". 저장되지 않아 확인하지 못한 줄 {count}개", "; lines not stored, so not checked: {count}"
)
NO_OUTPUT = Text("비교할 출력이 저장되어 있지 않음", "no output is stored, so nothing was checked")
UNFINISHED = Text("코드가 끝까지 실행되지 않음", "the code did not run to its end")

TIMED_OUT = Text(
    "{seconds}초 안에 끝나지 않음. --timeout으로 늘릴 수 있다",
    "not finished after {seconds} s; --timeout allows more",
)
TOO_MUCH = Text(
    "출력이 한도인 {bytes}바이트를 넘음", "it prints more than the limit of {bytes} bytes"
)
ENDED = Text(
    "Python이 종료 코드 {status}(으)로 도중에 끝남", "Python ended early, with status {status}"
)

UNKNOWN_KIND = Text(
    "{name}: .py, .md, .ipynb 파일만 실행할 수 있습니다",
    "{name}: only .py, .md and .ipynb files can be rerun",
)
MALFORMED = Text(
    "{name}: 읽을 수 있는 노트북(형식 4)이 아닙니다",
    "{name}: not a notebook of format 4 that can be read",
)
NO_PYTHON = Text("{name}에서 Python을 찾을 수 없습니다", "there is no Python at {name}")
NO_FILES = Text("실행할 파일을 하나 이상 지정하세요", "name at least one file to rerun")
ONE_DOCUMENT = Text(
    "--expected는 문서 하나에만 쓸 수 있고, --update와 함께 쓸 수 없습니다",
    "--expected goes with one document, and not with --update",
)
CHANGED = Text(
    "{name}: 실행하는 동안 바뀌었거나 인코딩을 그대로 유지할 수 없어서 고쳐 쓰지 않았습니다",
    "{name} was not updated: it changed during the run, or its encoding cannot be kept",
)
CANNOT_HOLD = Text(
    "{name}: 문서에 그대로 넣을 수 없는 출력이 있어서 고쳐 쓰지 않았습니다: {text}",
    "{name} was not updated, since it cannot hold this output: {text}",
)
