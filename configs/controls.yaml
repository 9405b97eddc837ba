# yaml-language-server: $schema=schema.json
format: 1
lecture: {ko: 239강 퍼셉트론과 다층 신경망, en: "Lecture 239: perceptrons and multilayer networks"}
title: {ko: 대조 실험. 강의의 설명 검증, en: Controls. Testing the lecture's explanations}

datasets:
  checker: &checker {kind: checker, seed: 50239, points: 3000, train: 2200, extent: 3, frequency: 1.8}
  same: {<<: *checker, seed: 80239, label: {ko: 같은 무늬의 새 점, en: "same pattern, new points"}}
  coarser: {<<: *checker, seed: 80239, frequency: 1.2, label: {ko: 더 성긴 바둑판, en: a coarser checker}}
  quadrants: &other {kind: quadrants, seed: 80239, points: 3000, train: 2200, extent: 3, label: {ko: 사분면, en: quadrants}}
  ring: {<<: *other, kind: ring, label: {ko: 원과 고리, en: disc and ring}}
  spiral: {<<: *other, kind: spiral, label: {ko: 나선, en: spiral}}
training:
  dataset: checker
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
  matched: {hidden: [368]}
  wide: &wide {hidden: [96]}
  two: &two {hidden: [40, 40]}
  four: &four {hidden: [24, 24, 24, 24]}
  eight: &eight {hidden: [15, 15, 15, 15, 15, 15, 15, 15]}
  wide_decay: {<<: *wide, schedule: linear}
  two_decay: {<<: *two, schedule: linear}
  four_decay: {<<: *four, schedule: linear}
  eight_decay: {<<: *eight, schedule: linear}
  source: {hidden: [32, 32], init_seed: 21, batch_seed: 23}  # the network of 4(4)
twins: [matched, eight, eight_decay]

sections:
  - number: 1
    kind: accuracy
    title: {ko: 파라미터 수를 실제로 맞춘 비교, en: With the parameter counts really matched}
    networks: [wide, matched, two, four]
    claims:
      depth_not_size:
        says:
          ko: 파라미터 수가 같아도 깊은 쪽이 한 층보다 정확하다.
          en: At the same parameter count, the deeper networks beat one layer.
        where: 3(2)
        check: matched.parameters == two.parameters and matched.test < min(two.test, four.test)

  - number: 2
    kind: layers
    title: {ko: 층별 기울기와 죽은 단위, en: Gradients and dead units by layer}
    note:
      ko: 기울기 크기는 학습 자료 전체에 대한 가중치 기울기의 노름이다. 죽은 단위는 어느 학습 점에서도 켜지지 않는 단위다.
      en: The norm is that of the weights' gradient over all training points. A dead unit fires on none of them.
    networks: [four, eight]
    claims:
      signal_vanishes:
        says:
          ko: 여덟 층이 나쁜 것은 신호가 앞쪽 층까지 가지 못하고 사라지기 때문이다.
          en: Eight layers do badly because the signal vanishes before it reaches the first layers.
        where: 3(2)
        check: eight_1.initial < min(eight_8.initial, four_1.initial) / 10
        severity: high
        correction:
          says:
            ko: 첫 층의 기울기는 끝 층이나 네 층 신경망과 자릿수가 같다. 학습률을 줄여 가면 여덟 층도 잘 배운다(controls.3).
            en: The first layer's gradient is of the same order as the last's and the four-layer network's. With a decaying rate eight layers learn well (controls.3).
          check: eight_1.initial > max(eight_8.initial, four_1.initial) / 10

  - number: 3
    kind: accuracy
    title: {ko: 학습률을 0까지 줄여 갈 때의 네 구조, en: The four shapes with a rate that decays to zero}
    networks: [wide_decay, two_decay, four_decay, eight_decay]
    claims:
      too_deep_to_learn:
        says: {ko: 여덟 층은 너무 깊어서 학습되지 않는다., en: Eight layers are too deep to be trained.}
        where: {ko: "3(2), 5(4), 심화 4", en: "3(2), 5(4), deep dive 4"}
        check: eight_decay.test < wide_decay.test
        severity: high
        correction:
          says:
            ko: 깊이보다 고정된 학습률이 문제였다. 학습률을 줄여 가면 여덟 층은 네 층만큼 배운다.
            en: The constant rate was the trouble. As it decays, eight layers learn about as well as four.
          check: eight_decay.test > wide_decay.test + 0.05 and eight_decay.test > four_decay.test - 0.03

  - number: 4
    kind: transfer
    title: {ko: 얼린 은닉층을 다른 과제에 쓰기, en: Frozen features on other tasks}
    note:
      ko: 각 칸은 수렴시킨 로지스틱 회귀의 따로 뗀 정확도다. 은닉층은 4(4)의 신경망에서 가져왔다.
      en: Each cell is the held-out accuracy of a converged logistic regression. The features are those of the network of 4(4).
    network: source
    tasks: [same, coarser, quadrants, ring, spiral]
    l2: 1e-4
    claims:
      helps_same_task:
        says:
          ko: 은닉층이 배운 특징은 마지막 층을 바꿔도 쓸모가 남는다.
          en: The learned features stay useful under a new last layer.
        where: 4(4)
        check: same.frozen > same.untrained + 0.05
      transfers:
        says:
          ko: 학습한 표현은 다른 과제에서도 학습 전 표현보다 낫다.
          en: On other tasks too, the learned features beat untrained ones.
        where: {ko: 4(4)의 전이학습 설명이 전제하는 것, en: implied by 4(4) on transfer}
        check: >-
          coarser.frozen > coarser.untrained and quadrants.frozen > quadrants.untrained
          and ring.frozen > ring.untrained and spiral.frozen > spiral.untrained
        correction:
          says:
            ko: 과제에 따라 다르다. 성긴 바둑판과 나선에서는 낫고, 사분면과 고리에서는 못하다.
            en: It depends on the task. They are better on the coarser checker and the spiral, worse on the quadrants and the ring.
          check: >-
            coarser.frozen > coarser.untrained and spiral.frozen > spiral.untrained
            and quadrants.frozen < quadrants.untrained and ring.frozen < ring.untrained
