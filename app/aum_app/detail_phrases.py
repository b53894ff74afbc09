"""What the window and the command line call each kind of private detail."""

from aum_app.phrases import one_line, tr
from aum_core.domain.details import Finding, FindingKind

KINDS = {
    FindingKind.WITHHELD: tr("something you keep private"),
    FindingKind.KEY: tr("a key or password"),
    FindingKind.EMAIL: tr("an email address"),
    FindingKind.CARD: tr("a card number"),
    FindingKind.PHONE: tr("a phone number"),
    FindingKind.NAME: tr("a name"),
    FindingKind.ORGANISATION: tr("an organisation"),
    FindingKind.PLACE: tr("a place"),
    FindingKind.ADDRESS: tr("an address"),
    FindingKind.POSTCODE: tr("a postcode"),
    FindingKind.BIRTH_DATE: tr("a date of birth"),
    FindingKind.MONEY: tr("an amount of money"),
    FindingKind.ACCOUNT: tr("an account number"),
    FindingKind.ID: tr("an identifying number"),
    FindingKind.PASSWORD: tr("a password or code"),
    FindingKind.CONDITION: tr("a health condition"),
    FindingKind.MEDICINE: tr("a medicine or treatment"),
    FindingKind.LINK: tr("a link"),
    FindingKind.USERNAME: tr("a user name"),
}


def finding(found: Finding) -> str:
    return f"{one_line(found.text, 40)} ({KINDS[found.kind]})"
