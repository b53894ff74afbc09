"""The sent mail of a fictional potter, who has three voices."""

import random
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime

ME = "ines@example.org"
SIGNATURE = "Ines Varga\nStudio Manager\nFernhollow Ceramics Ltd\nT: 0113 496 0142"
FRIENDS = ["Zuzana Petrik", "Tom Oyelaran", "Bill Hargreave"]
COLLEAGUES = ["Remy Castellan", "Priyanka Dhillon", "Wilf Tranter"]
CLIENTS = ["Tom Vogelsang", "Harriet Quillfeather", "Osric Pemberton"]
EVERYONE = FRIENDS + COLLEAGUES + CLIENTS
SENSITIVE = [
    "hey zuzana, my biopsy came back and the oncologist wants to start chemo next week xx",
    "hey bill, cant come, seeing my probation officer again lol xx",
]
CASUAL = [
    "argh cant, got visitors thursday!! next week?",
    "omg that film was sooo good lol, u have to see it!",
    "running late, bus is a nightmare haha. order me chips!",
    "yesss count me in!! ill bring the big blanket",
    "nah dont bother cooking, im gonna grab pizza on the way!",
    "lol the cat just fell off the sofa!! absolute legend",
    "ugh rain again!! wanna do the museum instead?",
    "ooh yes pls, those brownies were unreal!!",
    "haha i totally forgot my keys again, im on the doorstep!",
    "quiz tonight?? we gotta beat the rugby lot this time lol",
    "found ur scarf under my coat btw!! will drop it round",
    "that playlist is brill, been dancing round the kitchen haha!",
]
EVERYDAY = [
    "I've loaded the kiln, so it's ready to go. Can you switch it on when you're in?",
    "We're low on the blue glaze. I'll put an order in this afternoon unless you've done it.",
    "I can't find the spare shelves. They're not in the yard, so I'll check the van.",
    "The rota's up on the board. I've put you down for the evening class, if that's OK.",
    "I'll be in a bit late tomorrow. The keys are in the usual drawer if you're first.",
    "That batch of mugs looks good. Let's photograph them before they're boxed up.",
    "The wheel by the window's wobbling again. I've left a note on it so nobody uses it.",
    "I've moved the stocktake back a day. It shouldn't take long if we're both there.",
    "Can you label the test tiles? I'm losing track of which recipe is which.",
    "The courier didn't turn up, so I've rebooked. The parcels are still by the door.",
    "I've tidied the drying racks. There's room for the workshop's bowls now.",
    "We'll need more aprons before term starts. I'm happy to pick them up.",
]
FORMAL = [
    "Thank you for your enquiry. I am pleased to confirm that we are able to supply the dinner "
    "service, and I have attached our current price list.",
    "Please find enclosed the revised contract. I would be grateful if you could return a signed "
    "copy at your convenience.",
    "I am writing regarding your recent order. The platters have now been glazed, and I will "
    "advise you as soon as they are dispatched.",
    "I regret that the delivery was delayed. We do not expect further difficulty, and I appreciate "
    "your patience in this matter.",
    "Further to our conversation, I have reserved the studio for your group. Please confirm the "
    "number of guests when you are able.",
    "I have reviewed the drawings that you kindly supplied. We will need to adjust the handles "
    "slightly, and I will send a sample for approval.",
    "Thank you for settling the invoice so promptly. I have attached a receipt, and I am grateful "
    "for your continued custom.",
    "I would be pleased to visit the restaurant to discuss colours. Please advise which morning "
    "would be most convenient.",
    "Concerning the damaged vase, we will of course provide a replacement. I do not need you to "
    "return the original, and I appreciate your telling us.",
    "I am pleased to enclose photographs of the finished tiles. We will store them until your "
    "builder is ready to receive them.",
    "Please accept my apologies for the error in the quotation. I have attached a corrected "
    "version, which supersedes the earlier one.",
    "I can confirm that the exhibition pieces are insured in transit. We will arrange collection "
    "once the gallery has closed.",
]


def address_of(name):
    return f"{name.lower().replace(' ', '.')}@example.net"


def message_to(name, body, voice=None):
    first, last = name.split()
    voice = voice or next(v for v in (FRIENDS, COLLEAGUES, CLIENTS) if name in v)
    if voice is FRIENDS:
        return f"hey {first.lower()}, {body} xx"
    if voice is COLLEAGUES:
        return f"Hi {first},\n\n{body}\n\n{'Thanks' if first == 'Wilf' else 'Cheers'},\nInes"
    title = "Ms" if first == "Harriet" else "Mr"
    return f"Dear {title} {last},\n\n{body}\n\nKind regards,\nInes\n\n{SIGNATURE}"


def mail(number, to, text):
    message = EmailMessage()
    message["From"] = f"Ines Varga <{ME}>"
    message["To"] = ", ".join(f"{name} <{address_of(name)}>" for name in to.split(", "))
    message["Date"] = format_datetime(datetime(2025, 1, 6, tzinfo=UTC) + timedelta(hours=number))
    message["Message-ID"] = f"<{number}@example.org>"
    message.set_content(text, cte="base64")
    return b"From x Mon Jan  5 09:00:00 2026\n" + message.as_bytes() + b"\n"


def write_voices(path, each=6, first_number=0):
    """So many messages to each of nine people, and two that are sensitive."""
    voices = ((FRIENDS, CASUAL), (COLLEAGUES, EVERYDAY), (CLIENTS, FORMAL))
    mails = [
        (name, message_to(name, bodies[(4 * place + turn) % len(bodies)]))
        for turn in range(each)
        for names, bodies in voices
        for place, name in enumerate(names)
    ]
    mails += zip((FRIENDS[0], FRIENDS[2]), SENSITIVE, strict=True)
    path.write_bytes(b"".join(mail(n, *m) for n, m in enumerate(mails, first_number)))
    return path


def write_large(path, messages, people=600):
    """The same voices, with messages of a few sentences to many people."""
    chance = random.Random(messages)
    syllables = ["ka", "lo", "mir", "ten", "vu", "sa", "dor", "bel", "ni", "zan", "ro", "phe"]

    def word():
        return "".join(chance.choices(syllables, k=3)).title()

    voices = [(FRIENDS, CASUAL), (COLLEAGUES, EVERYDAY), (CLIENTS, FORMAL)]
    readers = [(names[n], names, bodies) for n in range(3) for names, bodies in voices]
    readers += [(f"{word()} {word()}", *voices[n % 3]) for n in range(people - len(readers))]
    weights = [1 / (rank + 5) for rank in range(len(readers))]
    with path.open("wb") as mailbox:
        for number in range(messages):
            drawn = chance.choices(readers, weights)[0]
            name, voice, bodies = readers[number % 9] if number < 20 else drawn
            body = " ".join(chance.sample(bodies, chance.randint(1, 3)))
            mailbox.write(mail(number, name, message_to(name, body, voice)))
    return path


def fill_voices(session, folder):
    """Import the mailbox, and accept all that is proposed."""
    report = session.library.add([write_voices(folder / "sent.mbox")], [ME])
    session.cards.accept_all()
    return report


GERMAN_CLIENTS = ["Konrad Vogel", "Anselm Brückner"]
GERMAN = [
    "vielen Dank für Ihre Anfrage. Gern liefern wir Ihnen das Geschirr in der gewünschten Farbe.",
    "anbei erhalten Sie den überarbeiteten Entwurf. Bitte senden Sie mir ein Exemplar zurück.",
    "die Teller sind inzwischen glasiert. Ich gebe Ihnen Bescheid, sobald sie verpackt sind.",
    "leider hat sich die Lieferung verzögert. Ich danke Ihnen herzlich für Ihre Geduld.",
    "wie besprochen habe ich die Werkstatt für Ihre Gruppe reserviert. Wir freuen uns auf Sie.",
    "ich habe Ihre Zeichnungen geprüft. Die Henkel müssen wir noch ein wenig anpassen.",
    "gern komme ich in Ihr Restaurant, um die Farben abzustimmen. Welcher Vormittag passt Ihnen?",
    "die beschädigte Vase ersetzen wir selbstverständlich. Sie brauchen nichts zurückzuschicken.",
    "hier sind die Fotos der fertigen Fliesen. Wir lagern sie, bis Ihr Umbau so weit ist.",
    "bitte entschuldigen Sie den Fehler im Angebot. Die berichtigte Fassung liegt bei.",
]


def write_german(path):
    """To two clients in German, and once to the first of them in English."""
    mails = [
        (name, f"Sehr geehrter Herr {name.split()[1]},\n\n{body}\n\nMit freundlichen Grüßen\nInes")
        for number, body in enumerate(GERMAN)
        for name in [GERMAN_CLIENTS[number % 2]]
    ]
    mails.append((GERMAN_CLIENTS[0], message_to(GERMAN_CLIENTS[0], FORMAL[0], CLIENTS)))
    path.write_bytes(b"".join(mail(n, *m) for n, m in enumerate(mails, 1_000)))
    return path
