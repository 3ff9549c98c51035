"""English."""

from ontoseg.language.language import Language, grouped, words

_BE = "be am is are was were been being 're 'm"
_HAVE = "have has had having 've"
_DO = "do does did doing done"

ENGLISH = Language(
    "en",
    stemmer="porter",
    function_words=grouped(
        {
            "DET": """the a an this that these those each every either neither some any no all both
                another other others such few fewer many much more most less least several enough
                own same my your his her its our their whose whatever whichever""",
            "ADP": """of in on at by for with without from into onto upon about above across after
                against along among amongst around before behind below beneath beside besides
                between beyond despite down during except near off out over per since than through
                throughout toward towards under until till up via within as""",
            "PRON": """i me you he him she it we us they them mine yours hers ours theirs myself
                yourself himself herself itself ourselves yourselves themselves who whom which what
                whoever anybody anyone anything everybody everyone everything nobody none nothing
                somebody someone something there""",
            "CCONJ": "and or but nor yet",
            "SCONJ": """if because although though unless whether while whilst whereas when whenever
                where wherever whereby wherein how why""",
            "ADV": """again almost already also always anyway anywhere away else elsewhere even ever
                everywhere further furthermore hence here hereby herein however indeed instead just
                meanwhile moreover mostly namely never nevertheless now nowhere often once only
                otherwise perhaps quite rather really so sometimes somewhat somewhere soon still
                then thereafter thereby therefore therein thereof thus together too very well yes
                etc""",
            "NUM": """one two three four five six seven eight nine ten eleven twelve fifteen twenty
                thirty forty fifty sixty hundred thousand""",
            "PART": "to not 's 't",
            "AUX": f"""{_BE} {_HAVE} {_DO} can cannot could may might must shall should will would
                ought 'll 'd don doesn didn isn aren wasn weren hasn haven hadn couldn shouldn
                wouldn mustn""",
        }
    ),
    function_lemmas=grouped({"a": "an", "be": _BE, "have": _HAVE, "do": _DO}),
    light_words=words(
        "be have do exist make get go take give put say see seem become use case example"
    ),
    plurals=(
        ("ies", "y"),
        ("s", ""),
        ("ses", "s"),
        ("xes", "x"),
        ("zes", "z"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("oes", "o"),
        ("men", "man"),
    ),
    gerunds=("ing",),
    abbreviations=words(
        """al approx art ca cf ch co corp dept dr eq fig figs inc jr ltd messrs mr mrs ms no nos p
        para pp prof ref refs s sec sect sp spp sr ss st v viz vol vs"""
    ),
)
