"""A section's claims. Goldens hold the Korean, so a change here needs a new golden format."""

from verify.text import Text

GOLDEN_FORMAT = Text("골든 형식 {number}", "golden format {number}")

HOLDS = Text("참", "holds")
REFUTED = Text("거짓", "refuted")
UNDECIDED = Text("판정 불가", "undecided")
UNSTABLE = Text("불안정", "unstable")
HOLDS_HERE = Text("이번 실행에서 참", "true in this run")
REFUTED_HERE = Text("이번 실행에서 거짓", "false in this run")
NOTE = Text("덧붙임", "note")
OURS = Text("자체 확인", "our own finding")

CORRECTION = Text("정정", "Correction")
EVIDENCE = Text("근거: {cells}", "Evidence: {cells}")
CHECK = Text("검사식: {check} => {figures}", "Check: {check} => {figures}")
FLIPS = Text(
    "초기 가중치의 마지막 비트만 다른 실행 {runs}회 중 {held}회에서만 참이다.",
    "It holds in {held} of {runs} runs whose initial weights differ only in the last bit.",
)
MOVING_CELLS = Text(
    "~ 표시가 붙은 값은 반올림 오차에 따라 달라진다.", "A figure marked ~ changes with round-off."
)
