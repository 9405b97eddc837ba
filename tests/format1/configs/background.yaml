# yaml-language-server: $schema=schema.json
format: 1
title: {ko: 배경. 학습 노트의 내용 확인, en: Background. The study notes put to the test}

datasets:
  ring: {kind: ring, seed: 120239, points: 600, train: 400}
  few: {kind: ring, seed: 120239, points: 40, train: 32}
training:
  dataset: ring
  activation: relu
  init: he
  head_scale: 1
  init_seed: 51
  batch_seed: 53
  rate: 0.1
  momentum: 0
  steps: 2000
networks:
  small: {hidden: [4, 3], dataset: few, activation: tanh, steps: 0}  # tanh has no kink to straddle
  full: {hidden: [16], batch: full, label: {ko: 전체 배치, en: full batch}}
  mini: {hidden: [16], batch: 32, label: {ko: 미니배치 32, en: mini-batch of 32}}
  single: {hidden: [16], batch: 1, label: {ko: 표본 하나, en: single sample}}

sections:
  - number: 1
    kind: handset
    title: {ko: 가중치를 직접 정한 논리 게이트, en: Gates with hand-set weights}
    activation: step
    hidden:
      AND: {weights: [0.5, 0.5], bias: -0.7}
      NAND: {weights: [-0.5, -0.5], bias: 0.7}
      OR: {weights: [0.6, 0.6], bias: -0.5}
    output: {weights: [0, 0.5, 0.5], bias: -0.7, label: "AND(NAND, OR)"}
    output_activation: step
    truth: [0, 1, 1, 0]
    claims:
      single_gates:
        says: {ko: "AND, NAND, OR는 각각 퍼셉트론 하나로 만든다.", en: "AND, NAND and OR take one perceptron each."}
        where: &notes3 {ko: 노트 3, en: notes 3}
        check: >-
          p00.AND == p01.AND == p10.AND == p11.NAND == p00.OR == 0
          and p11.AND == p00.NAND == p01.NAND == p10.NAND == p01.OR == p10.OR == p11.OR == 1
      stacked_xor:
        says: {ko: 게이트를 두 층으로 쌓으면 XOR이 된다., en: Two layers of gates make XOR.}
        where: &notes1 {ko: 노트 1, en: notes 1}
        check: p00.output == p11.output == 0 and p01.output == p10.output == 1

  - number: 2
    kind: activations
    title: {ko: 활성함수와 그 기울기, en: Activations and their slopes}
    at: 1
    h: 1e-4
    claims:
      slopes_are_right:
        says: {ko: 역전파가 쓰는 기울기는 차분과 맞는다., en: The slopes that back-propagation uses match differences.}
        check: max(identity.error, step.error, relu.error, leaky_relu.error, sigmoid.error, tanh.error) < 1e-8
      step_gives_no_signal:
        says: {ko: 계단 함수는 기울기가 0이어서 시그모이드로 대신한다., en: "The step has no slope, so the sigmoid stands in for it."}
        where: *notes1
        check: step.slope_left == step.slope_right == 0 < sigmoid.slope_right
      leak_keeps_a_slope:
        says: {ko: Leaky ReLU는 음수에서도 기울기가 남는다., en: Leaky ReLU keeps a slope below zero.}
        where: &notes2 {ko: 노트 2, en: notes 2}
        check: relu.slope_left == 0 < leaky_relu.slope_left

  - number: 3
    kind: losses
    title: {ko: 소프트맥스와 두 손실, en: Softmax and the two losses}
    note:
      ko: 소프트맥스 기울기는 정답 로짓에 대한 정답 확률의 기울기다. 로지스틱은 정답과 나머지의 로짓 차에 적용한다.
      en: The softmax slope is that of the target's probability in the target's logit. The sigmoid takes the target's logit less that of the rest.
    cases:
      before: &before {probabilities: [0.2, 0.3, 0.5], target: 1, label: "(0.2, 0.3, 0.5)"}
      after: {probabilities: [0.3, 0.5, 0.2], target: 1, label: "(0.3, 0.5, 0.2)"}
      shifted: {<<: *before, shift: 1000, label: {ko: 첫 줄의 로짓 + 1000, en: "first row, logits + 1000"}}
      pair: {probabilities: [0.3, 0.7], target: 1, label: "(0.3, 0.7)"}
    published:
      before: {cross_entropy: 1.2}
      after: {cross_entropy: 0.69}
    claims:
      better_is_lower:
        says: {ko: 정답 확률이 오르면 두 손실 모두 줄어든다., en: Both losses fall as the target's probability rises.}
        where: *notes2
        check: after.cross_entropy < before.cross_entropy and after.squared_error < before.squared_error
      no_overflow:
        says: {ko: 최댓값을 빼고 계산하면 로짓이 커도 오버플로가 나지 않는다., en: Subtracting the maximum keeps large logits from overflowing.}
        where: *notes2
        check: shifted.total == 1 and shifted.probability == before.probability
      two_classes_are_logistic:
        says:
          ko: 클래스가 둘인 소프트맥스 출력층은 로지스틱 회귀와 같다.
          en: With two classes, a softmax output layer is logistic regression.
        where: {ko: "4(1), 5(3), 확인 4-1, 문제 15", en: "4(1), 5(3), answers 4-1 and 15"}
        check: pair.sigmoid == pair.probability
      softmax_slope:
        says: {ko: 소프트맥스의 기울기는 p(1 - p)다., en: Softmax has the slope p(1 - p).}
        check: before.slope == before.probability * (1 - before.probability)

  - number: 4
    kind: differences
    title: {ko: 수치 미분, en: Numerical derivatives}
    note: {ko: 함수는 좌표의 제곱합이다., en: The function is the sum of the coordinates' squares.}
    h: 1e-4
    cases:
      square: {at: [1], direction: [1], label: {ko: x = 1에서, en: at x = 1}}
      along_x0: {at: [3, 4], direction: [1, 0], label: {ko: "(3, 4)에서 x0 방향", en: "at (3, 4) along x0"}}
      along_x1: {at: [3, 4], direction: [0, 1], label: {ko: "(3, 4)에서 x1 방향", en: "at (3, 4) along x1"}}
      uphill: {at: [3, 4], direction: [0.6, 0.8], label: {ko: "(3, 4)에서 기울기 방향", en: "at (3, 4) along the gradient"}}
      level: {at: [3, 4], direction: [-0.8, 0.6], label: {ko: "(3, 4)에서 등고선 방향", en: "at (3, 4) along the contour"}}
    published:
      along_x0: {central: 6.00000000000378}
      along_x1: {central: 7.999999999999119}
    claims:
      central_is_closer:
        says: {ko: 중앙 차분이 전진 차분보다 참값에 가깝다., en: A central difference is closer than a forward one.}
        where: *notes2
        check: abs(square.central - square.exact) < abs(square.forward - square.exact) / 1000
      directional:
        says:
          ko: 방향 미분은 기울기와의 내적이고 기울기 방향에서 가장 크다.
          en: A directional derivative is a dot product with the gradient, and is largest along it.
        where: *notes1
        check: >-
          abs(uphill.central - 0.6 * along_x0.central - 0.8 * along_x1.central) < 1e-9
          and uphill.central > max(along_x0.central, along_x1.central, level.central)

  - number: 5
    kind: descent
    title: {ko: "(3, 4)에서 출발한 경사 하강", en: "Gradient descent from (3, 4)"}
    start: [3, 4]
    h: 1e-4
    cases:
      slow: {rate: 0.01, steps: 100, label: "0.01, 100"}
      fast: {rate: 0.1, steps: 100, label: "0.1, 100"}
      too_fast: {rate: 1.1, steps: 10, label: "1.1, 10"}
    claims:
      rate_decides:
        says: {ko: 학습률이 작으면 느리고 너무 크면 멀어진다., en: "A small rate is slow, and too large a rate moves away."}
        where: *notes1
        check: fast.value < slow.value < 25 < too_fast.value

  - number: 6
    kind: backprop
    title: {ko: 2-4-3-2 신경망의 역전파와 차분, en: Back-propagation against differences on 2-4-3-2}
    network: small
    h: 1e-5
    claims:
      same_gradient:
        says: {ko: 역전파와 차분은 같은 기울기를 준다., en: Back-propagation and differences give the same gradient.}
        where: *notes1
        check: loss.error < 1e-9
      far_fewer_passes:
        says: {ko: 역전파는 한 번 지나고 차분은 파라미터마다 두 번 지난다., en: "Back-propagation takes one pass, differences two per parameter."}
        where: *notes1
        check: backprop.passes == 1 and loss.passes == 2 * loss.parameters
      accuracy_is_flat:
        says: {ko: 정확도는 기울기가 0이라서 손실로 쓸 수 없다., en: Accuracy has no slope and so cannot be the loss.}
        where: *notes1
        check: accuracy.slopes == 0 and loss.slopes == loss.parameters

  - number: 7
    kind: batches
    title: {ko: 표본 8개로 만드는 모든 배치의 기울기, en: The gradient of every batch of 8 samples}
    note:
      ko: 공식은 (s^2/B)(N - B)/(N - 1)이고 s^2은 표본 하나일 때의 분산이다.
      en: The formula is (s^2/B)(N - B)/(N - 1), where s^2 is the variance for single samples.
    network: small
    samples: 8
    sizes: [1, 2, 4, 8]
    claims:
      unbiased:
        says: {ko: 배치 기울기를 평균하면 전체 기울기가 된다., en: Batch gradients average to the full gradient.}
        where: *notes1
        check: max(b1.bias, b2.bias, b4.bias) < 1e-14
      variance:
        says: {ko: 배치가 클수록 분산이 공식대로 줄어든다., en: The variance falls with the batch size as the formula says.}
        check: b2.variance == b2.formula and b4.variance == b4.formula and b8.variance == 0

  - number: 8
    kind: accuracy
    title: {ko: 배치 크기만 다른 세 가지 경사 하강, en: Three batch sizes for the same steps}
    networks: [full, mini, single]
    columns: [samples_seen, loss, train, test]
    claims:
      mini_batch_is_efficient:
        says:
          ko: 미니배치는 훨씬 적은 계산으로 전체 배치와 비슷한 정확도에 이른다.
          en: Mini-batches come near the full batch's accuracy for far less work.
        where: *notes2
        check: mini.samples_seen < full.samples_seen / 10 and mini.test > full.test - 0.03
      single_is_noisy:
        says: {ko: 표본 하나씩 고치면 같은 학습률에서 손실이 더 높게 남는다., en: At the same rate single samples leave a higher loss.}
        check: single.loss > mini.loss

  - number: 9
    kind: vanishing
    title: {ko: 기울기 소실과 초기화, en: Vanishing gradients and initialisation}
    note:
      ko: 너비 128인 층을 거슬러 갈 때 오차 신호가 남는 비율이다. 가중치 분산은 Xavier가 1/128, He가 2/128이다.
      en: The share of the error signal left after layers of width 128. The weights' variance is 1/128 for Xavier and 2/128 for He.
    seed: 130239
    width: 128
    samples: 4
    stacks:
      sigmoid2: {activation: sigmoid, init: xavier, depth: 2, label: "sigmoid, Xavier"}
      sigmoid: {activation: sigmoid, init: xavier, depth: 10, label: "sigmoid, Xavier"}
      tanh2: {activation: tanh, init: xavier, depth: 2, label: "tanh, Xavier"}
      tanh: {activation: tanh, init: xavier, depth: 10, label: "tanh, Xavier"}
      relu2: {activation: relu, init: xavier, depth: 2, label: "ReLU, Xavier"}
      relu: {activation: relu, init: xavier, depth: 10, label: "ReLU, Xavier"}
      he: {activation: relu, init: he, depth: 10, label: "ReLU, He"}
    claims:
      sigmoid_vanishes:
        says: {ko: 시그모이드 층이 깊어지면 신호가 사라진다., en: The signal vanishes through deep sigmoid layers.}
        where: {ko: 노트 3과 4, en: notes 3 and 4}
        check: sigmoid.ratio < sigmoid2.ratio / 1000
      tanh_less_so:
        says: {ko: tanh도 신호를 잃지만 시그모이드보다 덜하다., en: "tanh loses signal too, but less than the sigmoid."}
        where: *notes3
        check: sigmoid.ratio < tanh.ratio < tanh2.ratio < 1
      relu_never_vanishes:
        says: {ko: ReLU를 쓰면 기울기가 소실되지 않는다., en: With ReLU the gradient does not vanish.}
        where: *notes3
        check: relu.ratio > 0.3
        correction:
          says:
            ko: He 초기화와 함께 쓸 때만 그렇다. Xavier 초기화에서는 tanh보다 빨리 줄어든다.
            en: Only with He initialisation. With Xavier's it shrinks faster than with tanh.
          check: relu.ratio < tanh.ratio and he.ratio > 0.3
      he_doubles_variance:
        says: {ko: He는 분산이 두 배여서 열 층 뒤의 신호가 32배다., en: He doubles the variance and so keeps 32 times the signal after ten layers.}
        where: &notes4 {ko: 노트 4, en: notes 4}
        check: abs(he.ratio / relu.ratio - 32) < 0.001

  - number: 10
    kind: rbm
    title: {ko: 무늬 둘을 배우는 RBM, en: An RBM learns two patterns}
    machine: &machine
      patterns: [[1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1]]
      copies: 16
      hidden: 2
      deviation: 0.1
      rate: 1
      seed: 140239
    steps: [0, 10, 30, 300]
    claims:
      learns_without_labels:
        says: {ko: RBM은 정답 없이 입력의 분포를 배운다., en: An RBM learns its inputs' distribution without labels.}
        where: *notes4
        check: t0.likelihood < t30.likelihood < t300.likelihood < t300.best < t300.likelihood + 0.2

  - number: 11
    kind: pretraining
    title: {ko: RBM에서 출발한 신경망과 무작위로 출발한 신경망, en: Starting from the RBM against a random start}
    note:
      ko: 비트가 무작위로 뒤집힌 무늬를 맞히는 과제다. 손실과 정확도는 따로 뗀 자료로 잰다.
      en: The task is to name a pattern whose bits were flipped at random. Losses and accuracies are held-out.
    machine: *machine
    machine_steps: 300
    seed: 150239
    train: 64
    test: 1000
    flip: 0.15
    rate: 0.5
    steps: [0, 5, 20, 100, 1000]
    claims:
      head_start:
        says: {ko: RBM으로 초기화하면 처음에 더 빨리 배운다., en: Starting from the RBM learns faster at first.}
        where: *notes4
        check: t20.rbm_loss < t20.random_loss
      ends_better:
        says: {ko: RBM 사전학습은 최종 정확도도 높인다., en: RBM pre-training also raises the final accuracy.}
        where: *notes4
        check: t1000.rbm > t1000.random + 0.01
        severity: low
        correction:
          says: {ko: 이 작은 과제에서는 충분히 학습하면 차이가 거의 없다., en: On this small task the two end about level.}
          check: abs(t1000.rbm - t1000.random) <= 0.01

  - number: 12
    kind: weights
    title: {ko: 가중치 세기, en: Counting weights}
    shapes: {images: [100, 100, 3]}
    published:
      images: {weights: 10300, parameters: 10403}
    claims:
      one_bias_per_unit:
        says: {ko: 치우침은 은닉 단위와 출력마다 하나씩 붙는다., en: Each hidden unit and each output adds one bias.}
        where: *notes4
        check: images.parameters - images.weights == 100 + 3

  - number: 13
    kind: symmetry
    title: {ko: 가중치 공간의 대칭, en: Weight-space symmetry}
    seed: 160239
    samples: 50
    cases:
      tanh: {activation: tanh, units: 3}
      relu: {activation: relu, units: 3}
    claims:
      many_equal_networks:
        says:
          ko: tanh 단위 셋은 순서와 부호를 바꾼 48가지가 모두 같은 함수다.
          en: Three tanh units give one function in all 48 orders and signs.
        where: *notes1
        check: tanh.equal == 2 * 2 * 2 * 6
      relu_only_reorders:
        says: {ko: ReLU는 순서만 바꿀 수 있고 부호는 못 바꾼다., en: ReLU units can be reordered but not flipped.}
        check: relu.equal == 6

  - number: 14
    kind: mistakes
    title: {ko: 흔한 실수와 옳은 값, en: Common mistakes beside the right values}
    h: 1e-4
    rate: 0.1
    steps: 100
    cases:
      descent: {mistake: descent_assigns, input: [0], label: {ko: "갱신량을 빼지 않고 대입: (x - 1)^2의 최소점", en: "step assigned, not subtracted: minimum of (x - 1)^2"}}
      relu: {mistake: relu_equality, input: [-2], label: {ko: "ReLU가 0과 같은지만 검사: relu(-2)", en: "ReLU tests for equality: relu(-2)"}}
      adds3: {mistake: entropy_adds_label, input: &p [0.2, 0.3, 0.5], index: 1, label: {ko: "정답을 곱하지 않고 더함: p = 0.3", en: "cross-entropy adds the label: p = 0.3"}}
      adds5: {mistake: entropy_adds_label, input: [0.3, 0.5, 0.2], index: 1, label: {ko: "정답을 곱하지 않고 더함: p = 0.5", en: "cross-entropy adds the label: p = 0.5"}}
      class0: {mistake: entropy_times_index, input: *p, index: 0, label: {ko: "손실에 클래스 번호를 곱함: 0번", en: "loss times the class index: class 0"}}
      class1: {mistake: entropy_times_index, input: *p, index: 1, label: {ko: "손실에 클래스 번호를 곱함: 1번", en: "loss times the class index: class 1"}}
      class2: {mistake: entropy_times_index, input: *p, index: 2, label: {ko: "손실에 클래스 번호를 곱함: 2번", en: "loss times the class index: class 2"}}
      integer0: {mistake: integer_gradient, input: [3, 4], index: 0, label: {ko: "정수 배열 (3, 4)로 수치 미분: x0", en: "differences on the integer array (3, 4): x0"}}
      integer1: {mistake: integer_gradient, input: [3, 4], index: 1, label: {ko: "정수 배열 (3, 4)로 수치 미분: x1", en: "differences on the integer array (3, 4): x1"}}
      softmax: {mistake: softmax_whole_batch, input: [1, 2, 3], label: {ko: "두 행을 한꺼번에 소프트맥스: 한 행의 합", en: "softmax over two rows at once: one row's total"}}
      step: {mistake: step_swapped, input: [1], label: {ko: "계단 함수의 두 경우가 바뀜: step(1)", en: "the step's cases swapped: step(1)"}}
      leak: {mistake: leak_constant, input: [-1], label: {ko: "Leaky ReLU가 음수에서 상수: -1의 기울기", en: "leaky ReLU constant below zero: slope at -1"}}
    claims:
      descent_listing:
        says: {ko: 노트의 경사 하강 코드는 최소점을 찾는다., en: The notes' descent finds the minimum.}
        where: *notes2
        check: descent.wrong == descent.right
        correction:
          says: {ko: 갱신량을 x에 대입하지 말고 x에서 빼야 한다., en: "The step must be subtracted, not assigned."}
          check: descent.right == 1
      activation_listings:
        says: {ko: "노트의 ReLU, 계단 함수, Leaky ReLU 정의는 맞다.", en: "The notes define ReLU, the step and leaky ReLU rightly."}
        where: {ko: 노트 2와 3, en: notes 2 and 3}
        check: relu.wrong == relu.right or step.wrong == step.right or leak.wrong == leak.right
        correction:
          says:
            ko: ReLU는 음수에서 0, 계단 함수는 양수에서 1이고, Leaky ReLU는 음수에서 0.01x다.
            en: ReLU is 0 below zero, the step is 1 above it, and leaky ReLU is 0.01 x below it.
          check: relu.right == 0 and step.right == 1 and leak.right == 0.01
      entropy_listings:
        says: {ko: 노트의 두 교차 엔트로피 코드는 맞다., en: The notes' two cross-entropy listings are right.}
        where: *notes2
        check: adds3.wrong == adds3.right or class0.wrong == class0.right
        correction:
          says: {ko: 교차 엔트로피는 정답 확률의 -log다., en: Cross-entropy is -log of the target's probability.}
          check: abs(adds5.right - 0.693147) < 1e-6 and class0.right > class1.right > class2.right
      array_listings:
        says:
          ko: 노트의 수치 기울기와 첫 소프트맥스 코드는 어떤 배열에나 맞다.
          en: The notes' numerical gradient and first softmax work on any array.
        where: *notes2
        check: integer0.wrong == integer0.right or softmax.wrong == softmax.right
        correction:
          says: {ko: 기울기는 실수 배열로 구하고 소프트맥스는 행마다 정규화해야 한다., en: "The gradient needs a float array, and softmax must normalise each row."}
          check: integer0.right == 6 and integer1.right == 8 and softmax.right == 1
