"""The page of `compare`."""

from verify.text import Text

INCOMPLETE = Text("불완전", "INCOMPLETE")
CAUSE = Text("원인", "cause")

COUNTS = Text(
    "{equal}개 일치, {explained}개는 반올림 오차로 설명됨",
    "{equal} equal, {explained} explained by round-off",
)
PLACE = Text("{section}, {line}번째 줄, {row}", "{section}, line {line}, {row}")
WRONG = Text("{printed}, 맞는 값은 {expected}", "{printed}, expected {expected}")
EXPLAINED = Text("{printed}, 계산한 값은 {ours}, {range}", "{printed}; ours is {ours}, and {range}")
JUST_OUTSIDE = Text(
    ". 범위를 조금 벗어나지만 반올림 오차로 나올 수 있는 값이다",
    "; just outside, but round-off can give it",
)
FROM = Text("첫 차이: {first}", "from {first}")
AND_MORE = Text(" (외 {count}건)", " (and {count} more)")
STOPS_AFTER = Text("{section} 뒤에서 끊김", "stops after {section}")
NO_FIGURES = Text(
    "찾는 표가 하나도 없음(다른 파일이거나 한글이 깨진 채 저장됨)",
    "has none of the tables (the wrong file, or its Korean was garbled in saving)",
)
NO_TABLE = Text("{sections}: 표가 없음", "{sections}: the table is missing")
MISSING = Text("행이 없거나 읽을 수 없음", "the row is missing, or cannot be read")
MOVED = Text("행의 순서가 다름", "the row is out of order")
EXTRA = Text("행이 하나 더 있음", "a row too many")
TRY_EXPLAIN = Text(
    "--explain을 붙이면 어떤 설정이 달라졌는지 찾아본다.",
    "--explain looks for the setting that was changed.",
)
THESE_ARE = Text(
    "{sections}의 수치는 {setting}일 때의 값이다", "{sections}: these are the figures of {setting}"
)
NOT_FOUND = Text(
    "설정 하나만 바꿔서는 이 수치가 나오지 않는다. 코드가 다를 수 있다. 첫 차이에 영향을 주는 설정: {settings}",
    "no single change of a setting gives these figures, so the code may differ. The first difference is fed by: {settings}",
)
TWO_RUNS = Text(
    "{name}: 실행 결과가 둘 들어 있습니다({table} 표가 {first}번째 줄과 {second}번째 줄에 있음). 하나만 남기세요",
    "{name} holds two runs: the table of {table} is at lines {first} and {second}; keep one",
)
NOTHING_PRINTED = Text(
    "고른 절에 `printed`가 없어서 출력에서 무엇을 찾을지 알 수 없습니다",
    "no selected section has `printed`, which says what to look for in an output",
)
HEADINGS = [Text("파일", "file"), Text("판정", "status"), Text("내용", "detail")]
