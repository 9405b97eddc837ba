# yaml-language-server: $schema=schema.json
format: 1
lecture: {ko: 239강 퍼셉트론과 다층 신경망, en: "Lecture 239: perceptrons and multilayer networks"}
title: {ko: 심화. 계산으로 확인하는 심화 1~5, en: Advanced. Deep dives 1 to 5 put to the test}

datasets:
  plain: &xor {kind: quadrants, seed: 90239, points: 700, train: 300}
  noisy: {<<: *xor, extra_dimensions: 18}
training:
  activation: relu
  init: he
  head_scale: 0.05
  init_seed: 41
  batch_seed: 43
  rate: 0.05
  momentum: 0.9
  steps: 3000
  batch: 64
networks:
  plain: {hidden: [16], dataset: plain, label: {ko: 사분면, en: quadrants}}
  noisy: {hidden: [16], dataset: noisy, label: {ko: 사분면과 잡음 18차원, en: quadrants and 18 noise dimensions}}

sections:
  - number: 1
    kind: perceptron
    title: {ko: 수렴 정리와 논리 함수, en: The convergence theorem on logic functions}
    note:
      ko: 상한은 (R/여백)^2이고, 치우침도 노름에 넣어 가장 넓은 여백으로 계산한다.
      en: The bound is (R/margin)^2 for the widest margin, with the bias inside the norm.
    functions:
      AND: {truth: [0, 0, 0, 1], label: {ko: 논리곱, en: AND}}
      OR: {truth: [0, 1, 1, 1], label: {ko: 논리합, en: OR}}
      IMPLIES: {truth: [1, 1, 0, 1], label: {ko: 함의, en: implication}}
      XOR: {truth: [0, 1, 1, 0], label: {ko: 배타적 논리합, en: XOR}}
    epochs: 2000
    columns: [solved, mistakes, bound]
    claims:
      within_bound:
        says: {ko: 고친 횟수는 상한을 넘지 않는다., en: The mistakes stay within the bound.}
        where: &dive1 {ko: 심화 1, en: deep dive 1}
        check: AND.mistakes <= AND.bound and OR.mistakes <= OR.bound and IMPLIES.mistakes <= IMPLIES.bound
      silent_on_xor:
        says: {ko: 분리되지 않는 자료에서는 멈춘다는 보장이 없다., en: On inseparable data nothing makes it stop.}
        where: *dive1
        check: not XOR.solved and XOR.mistakes >= 2000

  - number: 2
    kind: convergence
    title: {ko: "수렴 정리와 자료 크기, 차원, 여백", en: "The theorem as size, dimension and margin vary"}
    seed: 100239
    cases:
      base: &base {points: 200, dimension: 10, margin: 0.1, label: {ko: 기준, en: baseline}}
      many: {<<: *base, points: 20000, label: {ko: 점 100배, en: 100 times the points}}
      high: {<<: *base, dimension: 500, label: {ko: 차원 50배, en: 50 times the dimension}}
      broad: {<<: *base, margin: 0.3, label: {ko: 넓은 여백, en: a wide margin}}
      narrow: {<<: *base, margin: 0.02, label: {ko: 좁은 여백, en: a narrow margin}}
      axes: {dimension: 64, label: {ko: 정규직교 벡터, en: orthonormal points}}
    claims:
      size_and_dimension:
        says: {ko: 점이나 차원을 늘려도 같은 상한 안에서 끝난다., en: More points or dimensions stay within the same bound.}
        where: *dive1
        check: many.solved and high.solved and max(base.mistakes, many.mistakes, high.mistakes) <= base.bound
      margin_matters:
        says: {ko: 여백이 좁을수록 많이 틀린다., en: A narrower margin costs more mistakes.}
        where: *dive1
        check: broad.mistakes < base.mistakes < narrow.mistakes <= narrow.bound
      tight:
        says: {ko: 상한에 정확히 닿는 자료가 있다., en: Some data reach the bound exactly.}
        check: axes.mistakes == axes.bound

  - number: 3
    kind: separability
    title: {ko: 입력이 둘인 논리 함수 16개, en: All 16 functions of two inputs}
    inputs: 2
    names: {AND: [0, 0, 0, 1], OR: [0, 1, 1, 1], NAND: [1, 1, 1, 0], XOR: [0, 1, 1, 0], XNOR: [1, 0, 0, 1]}
    claims:
      fourteen:
        says: {ko: XOR과 XNOR만 선형으로 분리되지 않는다., en: Only XOR and XNOR cannot be separated.}
        check: all.checked and all.separable == 14 and XOR.separable == XNOR.separable == 0
      nand:
        says: {ko: NAND는 퍼셉트론 하나로 만든다., en: One perceptron makes NAND.}
        where: {ko: 노트 1과 3, en: notes 1 and 3}
        check: NAND.checked and NAND.separable == 1

  - number: 4
    kind: composition
    title: {ko: 접히는 합성과 접히지 않는 합성, en: What composition collapses}
    note:
      ko: 한 단계는 행렬을 모두 곱한 것이고, 행렬이 없으면 활성함수 한 번이다. 휜 정도는 중점의 값과 양 끝 값 평균의 차다.
      en: One stage is the product of the matrices or, without any, the activation once. Bend is how far a midpoint's value is from its ends' mean.
    seed: 110239
    width: 4
    samples: 200
    chains:
      matrices: [linear, linear]
      relus: [relu, relu]
      sigmoids: [sigmoid, sigmoid]
      alternating: [linear, relu, linear]
    claims:
      matrices_merge:
        says: {ko: 선형 변환 둘은 행렬 하나로 합쳐진다., en: Two linear maps merge into one matrix.}
        where: &dive2 {ko: 심화 2, en: deep dive 2}
        check: matrices.single_gap < 1e-12
      activations_merge:
        says: {ko: 활성함수 둘은 좌표마다 적용하는 함수 하나가 된다., en: Two activations make one function per coordinate.}
        where: *dive2
        check: not relus.mixes and not sigmoids.mixes
      alternating_stays:
        says: {ko: 번갈아 놓으면 행렬 하나로도 활성함수 하나로도 줄지 않는다., en: Alternating them reduces to neither.}
        where: *dive2
        check: alternating.bend > 0.01 and alternating.mixes
      only_alternating_is_new:
        says: {ko: 새 함수는 번갈아 놓을 때만 생긴다., en: Only alternating makes a new function.}
        where: *dive2
        check: relus.single_gap == 0 and sigmoids.single_gap < 1e-12
        severity: low
        correction:
          says:
            ko: 시그모이드 두 번도 새 함수다. 다만 좌표를 섞지는 못한다.
            en: Two sigmoids are a new function too, but one that mixes no coordinates.
          check: sigmoids.single_gap > 0.01 and not sigmoids.mixes

  - number: 5
    kind: sawtooth
    title: {ko: 톱니 함수, en: The sawtooth}
    levels: [1, 2, 3, 4, 8, 12]
    claims:
      exponential:
        says:
          ko: 단위 2k개를 쌓으면 조각이 2^k개 생기고, 한 층으로는 단위가 지수적으로 많이 필요하다.
          en: 2k stacked units make 2^k pieces, for which one layer needs exponentially many.
        where: {ko: "3(1), 5(4), 심화 3", en: "3(1), 5(4), deep dive 3"}
        check: k4.pieces == 16 and k8.pieces == 256 and k12.pieces == 4096 and k12.units == 24

  - number: 6
    kind: parity
    title: {ko: 패리티, en: Parity}
    bits: [2, 4, 8]
    claims:
      needs_exponential:
        says: {ko: 패리티를 한 층으로 만들려면 단위가 지수적으로 많이 필요하다., en: Parity in one layer needs exponentially many units.}
        where: &dive3 {ko: 심화 3, en: deep dive 3}
        check: n8.flat_errors > 0 or n8.flat_units > 8 * 8
        severity: high
        correction:
          says: {ko: ReLU n개짜리 한 층이면 정확히 계산한다., en: One layer of n ReLUs is exact.}
          check: n4.flat_units == 4 and n8.flat_units == 8 and n4.flat_errors == n8.flat_errors == 0
      logarithmic_depth:
        says: {ko: 트리로 쌓으면 깊이 log n으로 계산한다., en: A tree computes it at depth log n.}
        where: *dive3
        check: n8.tree_errors == 0 and n8.tree_depth == 3

  - number: 7
    kind: product
    title: {ko: 곱셈, en: The product}
    levels: [1, 2, 3, 4, 5]
    claims:
      logarithmic_depth:
        says:
          ko: 층을 하나 더할 때마다 오차가 4분의 1이 되므로 깊이는 정밀도의 로그만큼이면 된다.
          en: Each layer quarters the error, so the depth is logarithmic in the precision.
        where: *dive3
        check: m1.product_error == 1 / 16 and m5.product_error == m1.product_error / 256

  - number: 8
    kind: approximation
    title: {ko: "보편근사: [0, 1]의 x^2", en: "Universal approximation: x^2 on [0, 1]"}
    note: {ko: 구간 밖의 오차는 x = 2에서 잰다., en: The error outside is taken at x = 2.}
    pieces: [1, 2, 4, 16, 64]
    outside: 2
    claims:
      inside:
        says: {ko: 구간 안에서는 단위를 늘리는 만큼 오차가 줄어든다., en: Inside the interval more units keep lowering the error.}
        where: &dive4 {ko: 심화 4, en: deep dive 4}
        check: n64.inside < n16.inside / 15 and n16.inside < n4.inside / 15
      outside:
        says: {ko: 구간 밖에서는 아무 보장이 없다., en: Outside it nothing is promised.}
        where: *dive4
        check: n64.outside > 1

  - number: 9
    kind: kernel
    title: {ko: 고정된 커널 특징과 배운 특징, en: Fixed kernel features against learned ones}
    note:
      ko: 정확도는 따로 뗀 점으로 잰다. 커널은 여러 폭 가운데 가장 잘 나온 것을 쓰므로 커널에 유리한 비교다.
      en: Accuracies are held-out. The kernel is scored at the best of several widths, which favours it.
    networks: [plain, noisy]
    gammas: [0.03, 0.3, 3]
    ridge: 0.1
    claims:
      adapts:
        says:
          ko: 신경망은 좌표를 자료에 맞추므로 쓸모없는 차원이 늘어도 커널보다 덜 나빠진다.
          en: A network fits its coordinates to the data, so useless dimensions hurt it less than a kernel.
        where: &dive5 {ko: 심화 5, en: deep dive 5}
        check: plain.network - noisy.network < plain.kernel - noisy.kernel
      kernel_keeps_data:
        says: {ko: 커널은 표본을 모두 저장해서 신경망보다 크다., en: A kernel keeps every sample and outgrows the network.}
        where: *dive5
        check: plain.kernel_size > plain.network_size and noisy.kernel_size > noisy.network_size

unchecked:
  - says: {ko: 곱셈을 한 층으로 만들려면 단위가 지수적으로 많이 필요하다., en: A product in one layer needs exponentially many units.}
    where: *dive3
    why:
      ko: 무엇에 대한 지수인지 밝히지 않았고, 모든 신경망에 대한 하한은 실행해서 보일 수 없다.
      en: It does not say exponential in what, and no run can show a lower bound over all networks.
