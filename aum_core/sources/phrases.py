"""What mail and chat programs write in the user's name, in their commoner languages."""

import re


def _any(*alternatives: str) -> str:
    return "(?:" + "|".join(alternatives) + ")"


def _pattern(*pieces: str) -> re.Pattern[str]:
    return re.compile("".join(pieces), re.I)


def _labels(*names: str) -> frozenset[str]:
    return frozenset("|".join(names).casefold().split("|"))


SENT_LABELS = _labels(
    "sent|gesendet|envoyé|envoyés|messages envoyés|enviado|enviados|inviati|posta inviata",
    "verzonden|skickat|sendt|wysłane|отправленные|送信済み|已发送|寄件備份|보낸편지함",
)
SENT_FOLDERS = SENT_LABELS | _labels(
    "sent items|sent mail|sent messages|gesendete objekte|gesendete elemente|éléments envoyés",
    "elementos enviados|itens enviados|verzonden items|elementy wysłane|送信済みアイテム",
    "送信済みメール|送信済みトレイ|已发送邮件|已发送消息",
)
UNSENT_FOLDERS = _labels("templates|unsent messages|outbox|vorlagen|postausgang|modèles")
SPAM_FOLDERS = _labels("junk email|junk e-mail|junk-e-mail|bulk mail|courrier indésirable")
SPAM_LABELS = _labels(
    "spam|junk|pourriel|correo no deseado|skräppost|спам|迷惑メール|垃圾邮件|垃圾郵件|스팸함"
)
DRAFT_LABELS = _labels(
    "draft|drafts|entwurf|entwürfe|brouillon|brouillons|borrador|borradores|bozze|rascunhos",
    "concepten|utkast|черновики|下書き|草稿",
)
AUTOMATIC_SUBJECT = _pattern(
    _any(
        "automatic reply|auto[- ]?(?:reply|response)|out of office auto ?reply|read|undeliverable",
        "automatische antwort|réponse automatique|respuesta automática|risposta automatica",
        "resposta automática|automatisch antwoord|автоматический ответ|自動応答|自动答复",
        "accepted|declined|tentative|tentatively accepted|updated invitation|canceled event",
    ),
    " ?[:：]",
)
AFTER_A_NAME = _pattern(
    r"(?:jr|sr|ii|iii|iv|esq|ph\.?d|m\.?d|mba|cpa|cfa|inc|ltd|llc|llp|plc|gmbh|corp)\.?"
)

WROTE = _pattern(
    _any(
        r"\b(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti)",
        r"\b(?:napisał|napsal|pisze|írta|yazdı|a scris|menulis|đã viết|έγραψε|написал|пишет|пише)",
        r"\b(?:geschreven|geschrieben|va escriure|napísal|napisao|kirjutas|rašė|rakstīja|написа)",
        "写道|寫道|書きました|작성|كتب|כתב|نوشت|เขียนว่า|ने लिखा",
    )
)
WROTE_AND_COLON = _pattern(WROTE.pattern, r"(?: [^:]{1,120}>)? ?:")
DATED_ATTRIBUTION = re.compile(
    r"(?<![A-Z])(?:-{2,4} )?(?:On|Am|Le|El|Em|Il(?: giorno)?|Op|Den|På|W dniu|Dnia|Dne|Pada|Vào)"
    r" (?:[^\W\d_]{2,12}[.,]{0,2} ){0,2}\d"
)
ATTRIBUTION_START = _pattern(
    r"\W{0,12}",
    _any(
        r"(?:on|am|le|el|em|il|op|den|på|w dniu|dnia|dne|pada|vào|στις|في|at|in a message dated)\s",
        r"\d{1,4}[-./年년]|\d\d? \w{3,10}\.? \d{4}|\w{2,4}\.?,? \d\d?\.? \w|在|于",
    ),
)
QUOTE_BANNER = _pattern(
    _any(
        r"[-\u2010_=*]{2,40} ?"
        + _any(
            "original (?:message|appointment|e?-?mail)|forwarded (?:message|by)|reply message",
            "original text|message from .{1,200} on |forwarded (?:e?-?mail|text)|reply separator",
            "opprinnelig melding|alkuperäinen viesti|původní (?:zpráva|e-mail)|eredeti üzenet",
            "ursprüngliche nachricht|original-?nachricht|weitergeleitete nachricht",
            "message (?:d['’]origine|original|transféré)|mail (?:original|transféré)",
            "mensaje (?:original|reenviado)|mensagem (?:original|encaminhada)",
            "messaggio (?:originale|inoltrato)|(?:oorspronkelijk|doorgestuurd) bericht",
            "(?:ursprungligt|vidarebefordrat) meddelande|oprindelig meddelelse",
            "wiadomość oryginalna|(?:исходное|пересылаемое|пересланное) сообщение",
            "原始邮件|转发|元のメッセージ|転送|원본",
        ),
        _any(
            "begin forwarded message|anfang der weitergeleiteten nachricht",
            "début du message (?:réexpédié|transféré)|inicio del mensaje reenviado",
            "inizio messaggio inoltrato|início da mensagem (?:encaminhada|reencaminhada)",
            "begin doorgestuurd bericht|начало переадресованного сообщения",
        )
        + " ?:$",
    )
)
FORWARD_BANNER = _pattern(
    r"[-_=* ]{0,41}(?:\w{1,10} ){0,3}",
    _any(
        "forwarded|weitergeleitete|transféré|réexpédié|reenviado|(?:re)?encaminhada|inoltrato",
        "doorgestuurd|vidarebefordrat|пересылаемое|пересланное|переадресованного|转发|転送",
    ),
)
HEADER = _pattern(
    r"\*{0,2}",
    _any(
        "(?P<sender>from|von|de|da|van|från|fra|od|от|lähettäjä|kimden|feladó|de la|від|από|מאת|من"
        "|发件人|寄件者|差出人|보낸 사람)",
        "(?P<subject>subject|betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|тема"
        "|aihe|konu|předmět|tárgy|subiect|θέμα|נושא|الموضوع|主题|主旨|件名|제목)",
        "(?P<sent>sent|gesendet|envoyé|enviado(?: el)?|enviada em|inviato|verzonden|skickat|sendt"
        "|wysłano|lähetetty|odesláno|отправлено|发送时间|送信日時|보낸 날짜)",
        "date|to|cc|datum|an|à|fecha|para|data|a|aan|till|til|do|дата|кому|收件人|宛先|받는 사람",
    ),
    r"\*{0,2} ?[:：]",
)

_SENT = _any(
    "sent|envoyé|enviado|enviada|inviato|gesendet|verzonden|verstuurd|skickat|sendt|wysłane",
    "отправлено|надіслано|lähetetty|odesláno|odoslané|trimis|küldve|poslano|dikirim|enviat",
)
_DEVICE = _any(
    "iphone|ipad|ipod|android|blackberry|samsung|galaxy|huawei|xiaomi|pixel|xperia|nokia|htc",
    "outlook|yahoo|gmail|aol|proton ?mail|windows|superhuman|sparrow|spark|airmail|thunderbird",
    "k-9|mail\\.ru|gmx|web\\.de|smartphone|(?:mobile|cell)(?: phone| device)?|phone|tablet|móvil",
    "celular|mobiltelefon|apple watch|(?:iphon|ipad)\\w{1,8}|bluemail|typeapp|fastmail|zoho|tuta",
    "mailspring|edison|windows phone|lte|verizon|t-mobile|vodafone|mobiel|mobil|courrier",
)
APP_NAME = re.compile(r"iPhon|iPad|Android|\biOS\b|BlackBerry|Galaxy|Outlook|Yahoo|Huawei")
FOOTER_AFTER_WORDS = re.compile(r"(?<=\S) {1,3}Sent from my (?:iPhone|iPad|Android|BlackBerry)$")
DEVICE_FOOTER = _pattern(
    r"\W{0,4}",
    _any(
        rf"{_SENT} (?:from|via|with|using|de|depuis|avec|desde|do|da|dal|von|mit|vanaf|från|fra"
        rf"|z|ze|с|из|з|van|met|med|dari|a partir d[eo]) "
        rf"(?:[\w&®™.,'’-]{{1,20}} ){{0,4}}{_DEVICE}\b"
        r"(?:[ ®™][\w&®™ -]{0,45})?(?:[.,] ?(?:please )?(?:excuse|forgive|pardon|an at&t).{0,40})?",
        rf"(?:diese nachricht wurde )?von (?:meine[mr] .{{0,40}})?{_DEVICE}.{{0,30}}gesendet",
        r"(?:(?:get|obtenir|télécharge[rz]|obtener|obter|baixar|scarica|ottieni|download|hent|hämta"
        r"|skaffa|hanki|pobierz|uzyskaj|získat|получить|скачать|få|last ned) (?:\w{1,9} )?)?"
        r"(?:outlook|bluemail|typeapp) \w{2,4} (?:systemu )?(?:ios|android|mac)(?: ?<\S{1,200}>)?"
        r"(?: (?:herunterladen|beziehen|downloaden|ophalen))?",
        r"[\w :'’]{0,40}outlook[\w :'’]{0,40}[<(]?https://aka\.ms/\w{1,12}[>)]?[\w ]{0,20}",
        r"(?:获取|取得) ?outlook for (?:ios|android)|outlook for (?:ios|android) ?を取得",
        r"i(?:phone|pad)['’]\w{2,6} gönderildi|az i(?:phone|pad)\S{1,8} küldve",
        r"[从從]我的 ?i(?:phone|pad) ?(?:发送|傳送)|yahoo mail: search, organi[sz]e, conquer",
        r"i(?:phone|pad)から送信|发自我的 ?i(?:phone|pad)|나의 i(?:phone|pad)에서 보냄",
    ),
    r"\.?(?: ?[<(] ?https?://\S{1,200}(?: \))?)?$",
)
REWORDED_FOOTER = re.compile(r"Sent from (?:my|an?)(?: [\w-]{1,20}){1,6}")
LIST_FOOTER = _pattern(
    r"\W{0,4}",
    _any(
        "you received this message because you are subscribed|to unsubscribe(?: from this|, )",
        r"reply to this email directly|\S{1,60} mailing list(?:$| -- )",
        "this e-?mail has been (?:checked|scanned) for viruses|virus-free\\.",
        r"do you yahoo!\?|get your free (?:download of msn|private e-?mail)",
        "please consider the environment before printing",
    ),
)
DISCLAIMER_START = _pattern(
    r"\W{0,40}",
    _any(
        "confidential|privileged|disclaimer|legal (?:notice|disclaimer)|notice|important|warning",
        "(?:this|the) (?:e-?mail|message|communication|transmission|electronic)",
        "(?:this|the) (?:information|content)",
        "if you (?:are not|have received)|diese (?:e-?mail|nachricht)|ce (?:message|courriel)",
        "este (?:mensaje|correo|e-?mail)|esta mensagem|quest[oa] (?:messaggio|e-?mail)|dit bericht",
    ),
)
DISCLAIMER_TERM = _pattern(
    _any(
        "confidential|privileged|intended (?:recipient|solely|only)|in error|prohibited|addressee",
        "unauthori[sz]ed|notify the sender|vertraulich|irrtümlich|adressat|confidentiel",
        "destinata(?:ire|rio)|destinatário|par erreur|confidencial|por error|riservat",
        "vertrouwelijk|geadresseerde",
    )
)

CHAT_NOTICE = _pattern(
    _any(
        "null|(?:this message was|you) deleted(?: this message)?|waiting for this message.{0,40}",
        "(?:image|video|audio|sticker|gif|document|contact card|video note) omitted",
        "missed (?:group )?(?:voice|video) call|live location shared|view once .{0,20}omitted",
        "messages (?:and calls|to this (?:group|chat)).{0,30}end-to-end encrypt.{0,200}",
        r"\w{3,12} ?: https://maps\.google\.com/\S{0,100}",
        "diese nachricht wurde gelöscht|du hast diese nachricht gelöscht",
        "se eliminó este mensaje|eliminaste este mensaje|este mensaje fue eliminado",
        "ce message a été supprimé|vous avez supprimé ce message",
        "mensagem apagada|você apagou esta mensagem|esta mensagem foi apagada",
        "questo messaggio è stato eliminato|hai eliminato questo messaggio",
        "dit bericht is verwijderd|(?:u hebt|je hebt) dit bericht verwijderd",
        "данное сообщение удалено|вы удалили данное сообщение",
    ),
    r"\.?",
)
CHAT_FILE_ATTACHED = _any(
    "file attached|Datei angehängt|archivo adjunto|fichier joint|arquivo anexado|ficheiro anexado",
    "file allegato|bestand bijgevoegd|bifogad fil|załączony plik|dosya ekli|file terlampir",
    "файл добавлен|文件附件|附件檔案|ファイル添付|파일 첨부됨|الملف مرفق",
)
CHAT_FORM = _pattern("(?:poll|event|umfrage|encuesta|sondage|enquete|sondaggio) ?:")
CHAT_EVENT = _pattern(
    r" (?:created (?:the )?group|changed (?:the|this|their|to)|pinned a|hat (?:den|die) "
    r"|cambió|creó|a créé|a (?:modifié|changé)|criou|mudou|ha (?:creato|cambiato))"
)
BEFORE_NOON = _labels("am|vorm|morgens|fm|öö|πμ|дп|sa|ص|上午|凌晨|清晨|早上|午前|오전")
AFTER_NOON = _labels(
    "pm|nachm|nachmittags|mittags|abends|em|ös|μμ|пп|ch|م|下午|中午|傍晚|晚上|午後|오후"
)
O_CLOCK = _labels("uhr|h|kl|klo|ч|น")
CHAT_ASSISTANTS = _labels("meta ai|chatgpt")
