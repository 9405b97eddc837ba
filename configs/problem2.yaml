# yaml-language-server: $schema=schema.json
format: 1
lecture: {ko: 239강 퍼셉트론과 다층 신경망, en: "Lecture 239: perceptrons and multilayer networks"}
title: {ko: 문제 2. 활성함수가 없는 층, en: Problem 2. Layers without activations}

datasets:
  ring: {kind: ring, seed: 20239, points: 1200, train: 900, extent: 1, boundary: 0.6}
  quadrants: {kind: quadrants, seed: 40239, points: 2000, train: 1400, extent: 1}
training:
  activation: relu
  init: he
  head_scale: 0.05
  rate: 0.05
  momentum: 0.9
  batch: 64
networks:
  linear: &on_ring
    label: {ko: 선형 한 층, en: one linear layer}
    hidden: []
    dataset: ring
    init_seed: 5
    batch_seed: 7
    steps: 3000
  stacked:
    <<: *on_ring
    label: {ko: 선형 세 층, en: three linear layers}
    hidden: [32, 32]
    activation: identity
    rate: 0.02
  relu: {<<: *on_ring, hidden: [32, 32], label: {ko: ReLU 세 층, en: three layers with ReLU}}
  h1: &on_quadrants {hidden: [1], dataset: quadrants, init_seed: 9, batch_seed: 11, steps: 4000}
  h2: {<<: *on_quadrants, hidden: [2]}
  h4: {<<: *on_quadrants, hidden: [4]}
  h16: {<<: *on_quadrants, hidden: [16]}
  h64: {<<: *on_quadrants, hidden: [64]}

sections:
  - number: 1
    kind: summary
    title: {ko: 층의 구성 요소, en: What a layer is made of}
    header: [{ko: 요소, en: part}, {ko: 역할, en: role}]
    lines:
      - [{ko: 행렬과 치우침, en: matrix and bias}, {ko: 평면을 돌리고 늘이고 옮긴다, en: "turn, stretch and shift the plane"}]
      - [{ko: 활성함수, en: activation}, {ko: 평면을 접는다, en: folds it}]
      - [{ko: 여러 층, en: several layers}, {ko: 접은 것을 다시 접는다, en: fold what was folded}]
      - [{ko: 출력층, en: output layer}, {ko: 접힌 공간을 평면 하나로 가른다, en: cuts the folded space with one plane}]

  - number: 2
    kind: accuracy
    title: {ko: 원과 고리 가르기, en: Telling a disc from a ring}
    note:
      ko: 다수결은 늘 많은 쪽으로 답할 때의 정확도다. 마지막 열은 층을 행렬 하나로 합쳤을 때 로짓의 최대 차다.
      en: Majority is the accuracy of always naming the commoner class. The last column is the largest change of a logit when the layers are merged.
    networks: [linear, stacked, relu]
    columns: [parameters, train, test, majority_train, majority_test, merged_gap]
    printed:
      heading: 무엇 파라미터 수 학습 정확도 따로 뗀 정확도
      columns: [parameters, train, test]
      rows: {linear: 선형 하나, stacked: 활성 없이 세 층, relu: 활성 넣고 세 층}
    published:
      linear: {parameters: 6, train: 0.577778, test: 0.596667}
      stacked: {parameters: 1218, train: 0.577778, test: 0.596667}
      relu: {parameters: 1218, train: 0.996667, test: 0.986667}
    claims:
      same_accuracy:
        says:
          ko: 파라미터가 훨씬 많은데도 선형 세 층의 정확도는 한 층과 똑같다.
          en: With far more parameters, three linear layers score exactly as one does.
        where: 2(2)
        check: stacked.train == linear.train and stacked.test == linear.test and stacked.parameters > 100 * linear.parameters
      accuracy_is_evidence:
        says:
          ko: 두 정확도가 같다는 것이 층이 하나로 접힌다는 증거다.
          en: The equal accuracies are evidence that the layers collapse.
        where: 2(2)
        check: stacked.test != stacked.majority_test
        correction:
          says:
            ko: 둘 다 다수결 정확도일 뿐이다. 증거는 합친 행렬이 같은 로짓을 낸다는 것이다.
            en: Both are just the majority rate. The evidence is that the merged matrix gives the same logits.
          check: linear.test == stacked.test == stacked.majority_test and stacked.merged_gap < 1e-12
      collapses:
        says:
          ko: 활성함수 없이 쌓은 층은 선형 한 층으로 바꿔 쓸 수 있다.
          en: Layers stacked without an activation can be replaced by one linear layer.
        where: {ko: "2(2), 5(4), 확인 2-1, 문제 9", en: "2(2), 5(4), answers 2-1 and 9"}
        check: stacked.merged_gap < 1e-12
      activation_matters:
        says:
          ko: 같은 구조에 ReLU만 넣으면 합칠 수 없게 되고 문제가 풀린다.
          en: With ReLU added, the same shape no longer merges, and it solves the task.
        where: {ko: "2(2), 확인 2-2, 문제 10", en: "2(2), answers 2-2 and 10"}
        check: relu.merged_gap > 1 and relu.test > 0.95

  - number: 3
    kind: collapse
    title: {ko: 행렬 셋을 하나로 합치기, en: Merging three matrices into one}
    note:
      ko: 차는 행렬을 먼저 합쳐서 곱한 결과를 기준으로 잰다. 둘째 줄은 은닉층이 병목인 경우다.
      en: Gaps are measured from the product with the merged matrix. The second row has a hidden bottleneck.
    seed: 30239
    samples: 7
    stacks: {lecture: [4, 6, 5, 3], bottleneck: [4, 2, 5, 3]}
    printed:
      heading: 무엇 모양 두 계산의 최대 차
      rows:
        lecture:
          - "세 번 곱한 것 {shape} {residual}"
          - "먼저 합쳐 한 번 곱한 것 {shape} {self_gap}"
          - "... 계수는 {rank} 입니다"
    published:
      lecture: {shape: "(7, 3)", residual: 7.11e-15, self_gap: 0.00e+00, rank: 3}
    claims:
      only_round_off:
        says: {ko: 두 계산의 차는 반올림 오차 크기다., en: The two computations differ by round-off only.}
        where: 2(3)
        check: lecture.residual < 1e-12
      zero_is_measured:
        says:
          ko: 강의 출력의 0.00e+00도 두 계산의 차다.
          en: The printed 0.00e+00 is also a gap between the two computations.
        where: 2(3)
        check: lecture.residual == 0
        severity: low
        correction:
          says:
            ko: 그 0은 코드에 적어 둔 상수이고, 결과를 자기 자신과 비교한 것과 같다.
            en: That zero is a constant in the script, the same as comparing the result with itself.
          check: lecture.self_gap == 0 < lecture.residual
      rank_is_capped:
        says: {ko: 계수는 가장 좁은 층의 너비를 넘지 못한다., en: The rank cannot pass the narrowest width.}
        where: 2(3)
        check: lecture.rank <= min(lecture.narrowest, lecture.outputs) and bottleneck.rank <= bottleneck.narrowest
      example_shows_cap:
        says:
          ko: 4-6-5-3의 계수 3은 층을 쌓아 생긴 제약을 보여 준다.
          en: The rank 3 of 4-6-5-3 shows a cap that comes from stacking.
        where: 2(3)
        check: lecture.rank < lecture.outputs
        severity: low
        correction:
          says:
            ko: 3은 출력 너비일 뿐이다. 제약은 4-2-5-3처럼 은닉층이 좁을 때 드러난다.
            en: 3 is only the output width. A narrow hidden layer, as in 4-2-5-3, shows the cap.
          check: bottleneck.rank == bottleneck.narrowest < bottleneck.outputs

  - number: 4
    kind: accuracy
    title: {ko: 은닉 단위 수와 사분면 문제, en: Hidden units on the quadrant task}
    networks: [h1, h2, h4, h16, h64]
    columns: [units, parameters, train, test]
    printed:
      heading: 은닉 단위 수 파라미터 수 학습 정확도 따로 뗀 정확도
      columns: [units, parameters, train, test]
      rows: {h1: "", h2: "", h4: "", h16: "", h64: ""}
    published:
      h1: {units: 1, parameters: 7, train: 0.638571, test: 0.648333}
      h2: {units: 2, parameters: 12, train: 0.847143, test: 0.816667}
      h4: {units: 4, parameters: 22, train: 0.982143, test: 0.978333}
      h16: {units: 16, parameters: 82, train: 0.996429, test: 0.993333}
      h64: {units: 64, parameters: 322, train: 0.996429, test: 0.993333}
    claims:
      one_gets_half:
        says: {ko: 단위가 하나면 절반만 맞힌다., en: One unit gets only half right.}
        where: 2(4)
        check: abs(h1.test - 0.5) < 0.05
        correction:
          says:
            ko: 직선 하나로도 3분의 2 가까이 맞힌다.
            en: One line already gets nearly two thirds right.
          check: 0.6 < h1.test < 0.7
      two_begin:
        says:
          ko: 경계가 둘은 있어야 풀리기 시작한다.
          en: It takes two boundaries before the task begins to yield.
        where: 2(4)
        check: h1.test < 0.75 < h2.test
      four_suffice:
        says: {ko: 단위가 넷이면 거의 다 맞힌다., en: Four units get nearly everything right.}
        where: {ko: "2(4), 확인 2-3, 문제 11", en: "2(4), answers 2-3 and 11"}
        check: h4.test > 0.95
      more_is_useless:
        says: {ko: 16개에서 64개로 늘려도 정확도는 그대로다., en: Going from 16 to 64 units changes nothing.}
        where: 2(4)
        check: h16.test == h64.test
      width_is_linear:
        says: {ko: 한 층의 파라미터 수는 너비의 일차식이다., en: One layer's parameters are linear in its width.}
        where: 3(1)
        check: (h64.parameters - h1.parameters) / (h64.units - h1.units) == (h4.parameters - h2.parameters) / (h4.units - h2.units)
