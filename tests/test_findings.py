"""The bundled claims are fair, and our own statements go no further than their evidence."""

import pytest
from conftest import ROOT, invoke, slow

import verify


@pytest.fixture(scope="module")
def results():
    return verify.run("all", root=ROOT).results


@pytest.fixture(scope="module")
def audit():
    return verify.audit(root=ROOT)


def claims_of(results):
    for result in results:
        for name, claim in result.section.settings.claims.items():
            yield f"{result.section.name} {name}", claim, result.claims[name]


def our_statements(results):
    """Notes, our own findings and corrections."""
    for result in results:
        for name, claim in result.section.settings.claims.items():
            for statement in claim.statements[claim.role == "source" :]:
                yield f"{result.section.name} {name}", statement, result.section


def test_every_claim_cites_a_place_or_is_ours(results):
    assert [name for name, c, _ in claims_of(results) if not c.where and c.role != "ours"] == []
    unchecked = (each for r in results for each in r.section.problem.settings.unchecked)
    assert [each.says.en for each in unchecked if not each.where] == []


def test_exactly_the_claims_that_fail_have_a_correction_and_it_holds(results):
    for name, claim, finding in claims_of(results):
        if claim.correction:
            assert claim.role == "source", name
            assert finding.verdict in ("refuted", "unstable"), name
            assert finding.correction.verdict == "holds", name
        else:
            assert finding.verdict == "holds", name


@slow
def test_the_summary_lists_every_serious_erratum(results):
    serious = [claim for _, claim, _ in claims_of(results) if claim.severity == "high"]
    assert 0 < len(serious) <= 7
    for language in ("ko", "en"):
        summary = invoke("run", "all", "-q", "--root", ROOT, "--lang", language).stdout
        assert [c.says.en for c in serious if c.says[language] not in summary] == []


@slow
def test_the_audit_passes_and_lists_only_the_sources_claims_as_errata(audit):
    assert (audit.passed, audit.unlisted) == (True, {})
    errata = {each.subject.name for each in audit.errata if not isinstance(each.subject, list)}
    assert errata == {each.name for each in audit.claims if each.claim.correction}


@slow
def test_what_we_say_in_general_holds_on_every_seed_and_twin(audit):
    counts = {}
    for each in audit.claims:
        name = f"{each.result.section.name} {each.name}"
        if each.claim.role != "source":
            assert each.finding.verdict == "holds", name
            counts[name] = each.seeds
        if each.claim.correction:
            assert each.finding.correction.verdict == "holds", name
            counts[name] = each.correction_seeds
    tallies = {name: (count.held, count.runs) for name, count in counts.items() if count}
    assert set(tallies.values()) == {(20, 20)}, tallies


@slow
def test_what_we_say_of_one_seed_is_worded_as_about_this_run(results):
    seeded = {
        (tally.section.name, cell)
        for tally in verify.sweep("all", seeds=2, root=ROOT).tallies
        for cell, spread in tally.cells.items()
        if spread.low != spread.high
    }
    of_one_seed = {
        name: statement.says
        for name, statement, section in our_statements(results)
        if statement.scope == "table"
        and any((p.section.name, p.cell) in seeded for p in section.cited(statement).values())
    }
    assert "problem3.4 two_pass_the_bound" in of_one_seed
    for name, says in of_one_seed.items():
        assert "this run" in says.en and "이번 실행" in says.ko, name
