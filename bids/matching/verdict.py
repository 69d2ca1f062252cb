"""The recommendation, and the few reasons that decide it."""

from collections.abc import Sequence

from bids.matching.inputs import Firm
from bids.matching.shapes import Reason, Report, Verdict

MOST_IS_GAP = 0.5


def recommend(report: Report, firm: Firm) -> tuple[Verdict, list[Reason]]:
    """The first verdict that has a reason, with that reason first."""
    if obstacles := _obstacles(report, firm):
        return "cannot assess", obstacles
    stages: list[tuple[Verdict, list[Reason]]] = [
        ("no bid", _stoppers(report)),
        ("needs review", _open_gates(report)),
        ("bid with partner", _important_gaps(report)),
    ]
    verdict: Verdict = next((verdict for verdict, reasons in stages if reasons), "bid")
    return verdict, [reason for _, reasons in stages for reason in reasons] + _fit(report)


def _obstacles(report: Report, firm: Firm) -> list[Reason]:
    reasons = []
    if report["scope_missing"] and (scope := [a["label"] for a in report["missing_attachments"] if a["holds_scope"]]):
        text = f"The list of services or scope of work is missing. It is in {_some(scope)}, which was not uploaded."
        reasons.append(Reason(tone="bad", text=text, section="missing"))
    elif report["scope_missing"] or not report["topics"]:
        text = "The files state no scope of work or list of services that can be matched. Upload the file that does."
        reasons.append(Reason(tone="bad", text=text, section="missing"))
    if not firm.people and not firm.projects:
        text = "There is nothing to match against. Add the firm's CVs and project descriptions."
        reasons.append(Reason(tone="bad", text=text, section=""))
    return reasons


def _stoppers(report: Report) -> list[Reason]:
    reasons = []
    if failed := [gate["label"] for gate in report["gates"] if gate["status"] == "fail"]:
        reasons.append(Reason(tone="bad", text=f"The firm is not eligible: {_some(failed)}.", section="gates"))
    if stops := [topic["name"] for topic in report["topics"] if topic["plan"] == "stop"]:
        reasons.append(Reason(tone="bad", text=f"Marked as a reason to stop: {_some(stops)}.", section="topics"))
    if (gap := report["coverage"]["gap"]) > MOST_IS_GAP:
        text = f"Most of what is asked ({gap:.0%} by weight) is not shown in any CV or project."
        reasons.append(Reason(tone="bad", text=text, section="topics"))
    return reasons


def _open_gates(report: Report) -> list[Reason]:
    unknown = [gate["label"] for gate in report["gates"] if gate["status"] == "unknown"]
    return [Reason(tone="warn", text=f"Eligibility needs an answer: {_some(unknown)}.", section="gates")] * bool(
        unknown
    )


def _important_gaps(report: Report) -> list[Reason]:
    gaps = [t["name"] for t in report["topics"] if t["important"] and t["status"] == "gap" and t["plan"] != "hire"]
    text = f"Important, and not shown in any CV or project: {_some(gaps)}."
    return [Reason(tone="warn", text=text, section="topics")] * bool(gaps)


def _fit(report: Report) -> list[Reason]:
    reasons = []
    if hires := [topic["name"] for topic in report["topics"] if topic["plan"] == "hire"]:
        reasons.append(Reason(tone="warn", text=f"Depends on hiring for {_some(hires)}.", section="topics"))
    if open_roles := [seat["title"] for seat in report["team"] if not seat["people"]]:
        reasons.append(Reason(tone="warn", text=f"Nobody available fits: {_some(open_roles)}.", section="team"))
    if covered := [topic["name"] for topic in report["topics"] if topic["status"] == "covered"]:
        text = f"Covered: {len(covered)} of {len(report['topics'])} topics, led by {', '.join(covered[:3])}."
        reasons.append(Reason(tone="good", text=text, section="topics"))
    else:
        reasons.append(Reason(tone="warn", text="No topic is shown by two people or projects.", section="topics"))
    if report["gates"] and all(gate["status"] == "pass" for gate in report["gates"]):
        reasons.append(Reason(tone="good", text="Every eligibility gate is passed.", section="gates"))
    return reasons


def _some(names: Sequence[str]) -> str:
    return "; ".join(names[:4]) + (f"; and {len(names) - 4} more" if len(names) > 4 else "")
