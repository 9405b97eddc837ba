# yaml-language-server: $schema=schema.json
format: 1
title: {ko: 문제 3. 너비와 깊이, en: Problem 3. Width and depth}

datasets:
  checker: {kind: checker, seed: 50239, points: 3000, train: 2200, extent: 3, frequency: 1.8}
training:
  activation: relu
  init: he
  head_scale: 0.05
  init_seed: 13
  batch_seed: 17
  rate: 0.03
  momentum: 0.9
  steps: 6000
  batch: 64
networks:
  wide: {hidden: [96], label: {ko: 한 층, en: one layer}}
  two: {hidden: [40, 40], label: {ko: 두 층, en: two layers}}
  four: {hidden: [24, 24, 24, 24], label: {ko: 네 층, en: four layers}}
  eight: {hidden: [15, 15, 15, 15, 15, 15, 15, 15], label: {ko: 여덟 층, en: eight layers}}

sections:
  - number: 1
    kind: summary
    title: {ko: 신경망을 키우는 두 방법, en: Two ways to grow a network}
    header: [{ko: 방법, en: way}, {ko: 얻는 것, en: gain}, {ko: 대가, en: price}]
    lines:
      - - {ko: 너비, en: width}
        - {ko: 조각 수가 많아야 너비의 제곱에 비례한다, en: regions grow at most quadratically}
        - {ko: 파라미터, en: parameters}
      - - {ko: 깊이, en: depth}
        - {ko: 조각 수가 지수적으로 늘어날 수 있다, en: regions can grow exponentially}
        - {ko: 까다로운 학습, en: more delicate training}

  - number: 2
    kind: accuracy
    title: {ko: 바둑판 무늬에서 네 구조의 정확도, en: Four shapes on the checker pattern}
    note:
      ko: 여덟 층은 마지막 비트 하나에도 결과가 달라져서 관련된 판정도 뒤집힐 수 있다. verify239 audit으로 확인한다.
      en: One last bit changes the eight-layer result, and can flip the claims about it. verify239 audit measures that.
    networks: [wide, two, four, eight]
    columns: [hidden_layers, layers, parameters, train, test]
    twins: [four, eight]
    published:
      wide: {layers: 2, parameters: 482, train: 0.851364, test: 0.848750}
      two: {layers: 3, parameters: 1842, train: 0.915455, test: 0.913750}
      four: {layers: 5, parameters: 1922, train: 0.949091, test: 0.946250}
      eight: {layers: 9, parameters: 1757, train: 0.825455, test: 0.831250}
    claims:
      similar_sizes:
        says: {ko: 네 구조는 파라미터 수가 엇비슷하다., en: The four shapes have similar parameter counts.}
        where: 3(2)
        check: four.parameters < 1.5 * wide.parameters
        correction:
          says:
            ko: 한 층 신경망만 파라미터 수가 나머지의 약 4분의 1이다. 크기를 맞춘 비교는 controls.1에 있다.
            en: The one-layer network is a quarter of the size. controls.1 has a matched comparison.
          check: four.parameters > 3.9 * wide.parameters
      four_best:
        says: {ko: 가장 좋은 깊이는 중간인 네 층이다., en: "The best depth lies in the middle, at four layers."}
        where: {ko: "3(2), 확인 3-2, 문제 13", en: "3(2), answers 3-2 and 13"}
        check: four.test > max(wide.test, two.test, eight.test)
        severity: low
      eight_below_four:
        says: {ko: 여덟 층은 네 층보다 못하다., en: Eight layers do worse than four.}
        where: 3(2), 5(4)
        check: eight.test < four.test
        severity: low
      eight_below_one:
        says: {ko: 여덟 층은 한 층에도 못 미친다., en: Eight layers do worse even than one.}
        where: 3(2)
        check: eight.test < wide.test
        severity: high
        correction:
          says: {ko: 여덟 층의 정확도는 한 층보다 낮지 않다., en: Eight layers do at least as well as one.}
          check: eight.test >= wide.test
      layer_counts:
        says:
          ko: 구조 이름과 표는 층 수를 같은 기준으로 센다.
          en: The names and the layer-count column count the same thing.
        where: {ko: 3(2)와 4(3)의 암묵적 전제, en: implied by 3(2) and 4(3)}
        check: four.layers == four.hidden_layers
        severity: low
        correction:
          says:
            ko: 이름은 은닉층을, 열은 가중치 층을 센다. 4(3)의 '네 층'은 가중치 층이어서 은닉층은 셋이다.
            en: Names count hidden layers, the column weight layers. In 4(3), "four layers" has three hidden ones.
          check: four.layers == four.hidden_layers + 1

  - number: 3
    kind: arrangement
    title: {ko: 직선 n개가 나누는 평면, en: The plane cut by n lines}
    lines: [1, 2, 4, 8, 16, 96]
    published:
      n1: {bound: 2}
      n2: {bound: 4, increase: 2}
      n4: {bound: 11, increase: 7}
      n8: {bound: 37, increase: 26}
      n16: {bound: 137, increase: 100}
      n96: {bound: 4657, increase: 4520}
    claims:
      formula:
        says: {ko: 최대 조각 수는 1 + n + n(n - 1)/2다., en: The most regions are 1 + n + n(n - 1)/2.}
        where: {ko: "3(3), 확인 3-1, 문제 12", en: "3(3), answers 3-1 and 12"}
        check: n96.counted == 1 + 96 + 96 * 95 / 2
      unit_is_a_line:
        says: {ko: 은닉 단위 하나는 평면을 직선 하나로 가른다., en: One hidden unit cuts the plane with one line.}
        where: 2(4), 3(3)
        check: n1.counted == 2
      each_line_adds:
        says: {ko: n번째 직선은 조각을 n개 늘린다., en: The nth line adds n regions.}
        where: 3(3)
        check: n8.counted - n4.counted == 5 + 6 + 7 + 8
      quadratic:
        says: {ko: 조각 수는 대략 n의 제곱에 비례한다., en: The regions grow about as n squared.}
        where: 3(3)
        check: abs(n96.counted / (96 * 96) - 0.5) < 0.01

  - number: 4
    kind: regions
    title: {ko: 학습한 신경망의 선형 조각, en: Linear regions of the trained networks}
    note:
      ko: 표본은 무작위 점에서 본 활성 패턴의 수라서 하한이다. 정확한 수는 다각형을 층마다 잘라서 센다.
      en: Sampled counts are the patterns seen on random points, so lower bounds. Exact counts come from cutting polygons.
    networks: [wide, two, four, eight]
    seed: 60239
    samples: 4000
    extent: 3
    published:
      wide: {units: 96, bound: 4657, sampled: 367, sampled_ratio: 0.078806}
      two: {units: 80, bound: 3241, sampled: 1019, sampled_ratio: 0.314409}
      four: {units: 96, bound: 4657, sampled: 1775, sampled_ratio: 0.381147}
      eight: {units: 120, bound: 7261, sampled: 1666, sampled_ratio: 0.229445}
    claims:
      counts_are_actual:
        says:
          ko: 격자 점에서 센 패턴 수가 실제 조각 수다.
          en: The patterns counted on a grid are the actual regions.
        where: 3(4)
        check: wide.sampled == wide.exact and two.sampled == two.exact and four.sampled == four.exact
        severity: high
        correction:
          says:
            ko: 점은 격자가 아니라 무작위이고, 센 값은 하한이다. 실제로는 세 배 넘게 많다.
            en: The points are random, not a grid, and the counts are lower bounds. There are over three times as many.
          check: min(wide.exact / wide.sampled, two.exact / two.sampled, four.exact / four.sampled) > 3
      far_from_bound:
        says: {ko: 네 구조 모두 한 층 상한에 한참 못 미친다., en: All four stay far below the one-layer bound.}
        where: 3(4)
        check: max(wide.exact_ratio, two.exact_ratio, four.exact_ratio, eight.exact_ratio) < 0.5
        severity: high
        correction:
          says:
            ko: 한 층은 상한의 4분의 3을 넘고, 깊은 세 신경망은 상한 자체를 넘는다.
            en: One layer passes three quarters of the bound, and the three deep networks pass the bound itself.
          check: wide.exact_ratio > 0.75 and min(two.exact_ratio, four.exact_ratio, eight.exact_ratio) > 1
      deep_ratio_higher:
        says: {ko: 표본/상한 비율은 깊은 쪽이 한 층보다 높다., en: Each deep network's sampled ratio is above the wide one's.}
        where: {ko: "3(4), 확인 3-3, 문제 14", en: "3(4), answers 3-3 and 14"}
        check: min(two.sampled_ratio, four.sampled_ratio, eight.sampled_ratio) > wide.sampled_ratio
      bound_holds:
        says: {ko: 은닉층이 하나면 상한을 넘지 못한다., en: One hidden layer cannot pass the bound.}
        where: 3(3)
        check: wide.exact <= wide.bound
      depth_makes_more:
        says:
          ko: 단위 수가 같아도 층을 쌓으면 조각이 훨씬 많아진다.
          en: With the same units, stacked layers make far more regions.
        where: 3(3)
        check: four.units == wide.units and four.exact > 2 * wide.exact

unchecked:
  - says: {ko: 학습은 필요한 만큼의 조각만 만든다., en: Training makes only as many regions as it needs.}
    where: 3(4)
    why:
      ko: 필요한 조각 수가 정의되어 있지 않다. 설명하려던 낮은 비율도 표본 추출 때문에 생긴 것이다.
      en: No needed number is defined, and the low ratios that it explains come from sampling.
  - says: {ko: 죽은 단위와 나빠진 조건수도 학습을 막는다., en: Dead units and poor conditioning also block learning.}
    where: {ko: 강의의 요약, en: the lecture's summary}
    why:
      ko: 어느 신경망에서 얼마나 그런지 말하지 않는다. 죽은 단위의 수는 controls.2에 있다.
      en: It names no network and no amount. controls.2 counts the dead units.
