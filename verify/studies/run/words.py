"""The pages of `run`, `try`, `update` and `list`."""

from verify.text import Text

MATCH = Text("일치", "match")
CHANGED = Text("변경됨", "CHANGED")
MISSING = Text("골든 없음", "NO GOLDEN")
ORPHAN = Text("설정 없음", "NO CONFIG")
MOVED = Text("달라진 값", "moved")
STRICT = Text("엄격 검사 실패", "STRICT")
WROTE = Text("기록함", "wrote")
NEXT = Text("다음", "next")

SUMMARY = Text("요약", "Summary")
ALL_MATCH = Text(
    "{names}: 골든과 같다. 바뀐 것이 없다는 뜻이지, 강의가 옳다는 뜻은 아니다.",
    "{names}: as stored. So nothing changed; it does not mean that the lecture is right.",
)
SOME_MATCH = Text("{names}: 골든과 같다.", "{names}: as stored.")
DIFFER = Text("{names}: 골든과 다르다.", "{names}: not as stored.")
NONE_STORED = Text("{names}: 비교할 골든이 없다.", "{names}: nothing is stored to compare with.")
AS_CONFIGURED = Text("{names}: 원래 설정의 결과와 같다.", "{names}: as in the configured run.")
NOT_AS_CONFIGURED = Text(
    "{names}: 원래 설정의 결과와 다르다. 표에 '원래 값 -> 새 값'으로 적었다.",
    "{names}: not as in the configured run. The tables read configured -> tried.",
)
PROBLEMS = Text("문제 {count}개", "{count} problems")
AND_MORE = Text("{names} 외 {count}개", "{names} and {count} more")
ACCEPT = Text("받아들이려면: {command}", "To accept: {command}")
RESTORE = Text("설정 파일을 되살리거나 이 골든을 지우세요.", "Restore its config, or delete it.")
WORKSPACE = Text("작업 폴더: {where}", "Workspace: {where}")
THIS_FOLDER = Text("현재 폴더", "this folder")
NAMED_FILES = Text("없음(지정한 파일만 확인)", "none, only the files named")
CLAIMS = Text("주장 {count}개: {verdicts}", "Claims: {verdicts}, of {count}")
NOT_HOLDING = Text("참이 아닌 주장: {names}", "These claims do not hold: {names}")
MORE_ERRATA = Text("중대한 오류가 {count}개 더 있다.", "{count} more serious errors are not shown.")
SEE_AUDIT = Text("정오표 전체와 근거: {command}", "All errata, with evidence: {command}")
SEE_SWEEP = Text("다른 시드에서도 그런지 보려면: {command}", "To see other seeds: {command}")
OUTDATED = Text(
    "{names}: 옛 형식의 골든이라 수치와 판정만 비교했습니다. `verify239 update`가 새 형식으로 바꿉니다",
    "{names}: an older golden format, compared by figures and verdicts; `verify239 update` renews it",
)
CONFIRM = Text("{name}의 골든을 고칠까요?", "Update {name}?")

ABSENT = Text("(없음)", "(none)")
IN_ROW = Text("행 '{label}'", "row '{label}'")
IN_COLUMN = Text("열 '{label}'", "column '{label}'")
IN_CLAIM = Text("주장 {name}", "claim {name}")
FLIPPED = Text("주장 {name}의 판정이 뒤집힘", "claim {name} FLIPS")
AT_LINE = Text("{line}번째 줄", "line {line}")
ONLY_SPACING = Text("{place}: 공백만 다름", "{place}: only the spacing differs")
EXPECTED = Text(
    "{place}: 이전 {expected}, 이번 {actual}", "{place}: expected {expected}, actual {actual}"
)
CELLS_CHANGED = Text(
    "{name}: {count}칸이 달라졌다(이전 -> 이번).",
    "{name}: cells that differ, shown as old -> new: {count}",
)

LIST_HEADINGS = [Text("대상", "target"), Text("종류", "kind"), Text("제목", "title")]

BUNDLED_READ_ONLY = Text(
    "내장된 골든은 고칠 수 없습니다. `verify239 init 폴더`로 사본을 만드세요",
    "the bundled goldens are read-only; `verify239 init DIR` makes a copy",
)
