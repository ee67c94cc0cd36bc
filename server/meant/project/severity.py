"""How loudly the settings want a finding told."""

from meant.check.finding import Finding, Kind, Severity
from meant.project.settings import Settings

_MILDEST_FIRST = (Severity.HINT, Severity.INFORMATION, Severity.WARNING, Severity.ERROR)


def severity_of(finding: Finding, settings: Settings, is_source_code: bool) -> Severity | None:
    """None if they do not want it at all."""
    kind, severity = finding.kind, finding.severity
    if not settings.kinds.get(kind, True) or (kind is Kind.IDENTIFIER and not settings.identifiers):
        return None
    if kind is Kind.UNKNOWN_WORD:
        if settings.unknown_words == "off":
            return None
        severity = Severity(settings.unknown_words)
    limits = [settings.severities.get(kind, severity), settings.max_severity]
    if is_source_code:
        limits.append(settings.max_severity_in_code)
    return min(limits, key=_MILDEST_FIRST.index)
