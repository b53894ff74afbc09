"""The user's own words, streamed out of the mail, chats and exports that they have.

    formats/     one module for each kind of file, and the list that registers them
    mail/        one mail message (headers, MIME parts, HTML), for every format that holds mail
    stripping/   takes quoted history, signatures and footers out of a message's text
    phrases.py   what mail and chat programs write in the user's name, by language
    chats.py     what the chat formats share: speakers, dates, and a record for each message
    entries.py   the files on disk and in archives
    folders.py   what the names of files and folders say: sent, unsent, attached, not writing
    files.py     walks folders and ZIPs, and hands each file to its format as a `Document`
    reading.py   from paths or a paste to records, and who wrote them
    own.py       what all formats share: whose words to keep, duplicates, the tally
    imap.py      an account's Sent folder; download.py fetches what is new in it
    mail_programs.py  finds the sent mail that is already on this computer
    pasted.py    trims a message that the user pasted in order to answer it
    records.py   `Format`, `Document` and `Record`: what a format is given, and what it gives

To add a mail or chat format, write a module in `formats/` that defines a `FORMAT`, and add that to
`FORMATS` in `formats/__init__.py`. `formats/eml.py` is a short example. If it is a new kind of
writing, also add a `Source` in `domain/writing.py`, and its name in `aum_app/phrases.py`.
"""

from aum_core.sources.reading import authors, own_texts, pasted_authors, pasted_texts

__all__ = ["authors", "own_texts", "pasted_authors", "pasted_texts"]
