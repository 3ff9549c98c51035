"""French."""

from ontoseg.language.language import Language, Variation, grouped, paired, words

_ETRE = """être suis es est êtes sont étais était étions étiez étaient fut furent serai seras sera
    serons serez seront serais serait serions seriez seraient sois soit soyons soyez soient fût
    étant été"""
_AVOIR = """avoir ai as a avons avez ont avais avait aviez avaient eut eurent aurai auras aura
    aurons aurez auront aurais aurait aurions auriez auraient aie aies ait ayons ayez aient eût
    ayant eu eue eues eus"""

_VARIATION = Variation(
    # Labels made from names lack the apostrophe and the accent.
    links=grouped({"le": "le la les l' l un une", "de": "de du des d' d", "à": "à a au aux"}),
    article="le",
    genitive="de",
    conjunctions=words("et ou ni"),
    dropped=words("en par pour sur sous avec"),
    accents=(
        *(("é(?=[^aeiouyé])", mark) for mark in "èê"),
        *((f"{plain}(?=[^aeiouyé])", mark) for plain, mark in ("aâ", "iî", "oô", "uû")),
        ("(?<=[aoué])i", "ï"),
        ("c(?=[aou])", "ç"),
    ),
    spellings=((r"^clef$", "cle"),),
    learned_plurals=(("a", "um"), ("ii", "io")),
    suffixes=tuple(words("e s x i u t f v al au el er ir eur ric iqu air ll nn on onn ion ment")),
    relational=paired({"ique": "e ie", "aire": "- e", "al": "- e", "el": "- e", "if": "ion"}),
    prefixes=words("anti auto co contre électro inter multi non pré semi sous sur télé"),
    verb_cues=words("je j' tu il elle on ils elles se s' me m' ne n' qui y"),
    weak_verb_cues=dict.fromkeys(
        ("le", "la", "les", "l'", "lui", "leur", "en"), words("je tu il on ils ne n' se s'")
    ),
    object_cues=words("le la les l' un une son sa ses leur leurs ce cet cette ces"),
    conjugations=tuple((ending, "er") for ending in ("e", "es", "ent", "é", "ée", "és", "ées")),
    participles=("é", "ée", "és", "ées"),
    leading_adjectives=words(
        """ancien beau bel bon court dernier deuxième double faux futur grand gros haut jeune long
        mauvais meilleur moindre nouveau nouvel petit premier présent principal prochain propre
        second seul simple troisième unique vieil vieux vrai"""
    ),
    idioms=("en train de", "en voie de", "par voie", "point de vue"),
)

FRENCH = Language(
    "fr",
    function_words=grouped(
        {
            "DET": """le la les l' un une ce cet cette ces mon ma mes ton ta tes son sa ses notre
                nos votre vos leur leurs chaque tout toute tous toutes aucun aucune nul nulle
                quelque quelques plusieurs certain certaine certains certaines tel telle tels
                telles quel quelle quels quelles autre autres même mêmes ledit ladite lesdits
                lesdites dudit desdits desdites quelconque""",
            "ADP": """de d' du des à au aux en dans par pour sur sous avec sans chez vers entre
                contre depuis pendant durant avant après devant derrière dès jusque jusqu' parmi
                selon sauf hors hormis malgré envers outre via près auprès lors afin quant""",
            "PRON": """je j' tu il elle on nous vous ils elles me m' te t' se s' moi toi soi lui eux
                y c' ç' ça ceci cela celui celle ceux celles qui quoi dont où lequel laquelle
                lesquels lesquelles duquel desquels desquelles auquel auxquels auxquelles chacun
                chacune quiconque quelqu' rien autrui sien sienne siens siennes uns unes""",
            "CCONJ": "et ou mais ni donc or car",
            "SCONJ": """que qu' si quand comme lorsque lorsqu' puisque puisqu' quoique quoiqu' parce
                tandis sinon""",
            "ADV": """ne n' pas plus moins non oui très trop peu assez aussi ainsi alors encore déjà
                toujours jamais souvent parfois ici là ci puis ensuite enfin cependant toutefois
                néanmoins pourtant également notamment seulement surtout tant autant beaucoup
                presque environ bien mieux plutôt aussitôt dessus dessous delà ailleurs comment
                pourquoi combien aujourd' hui désormais etc""",
            "NUM": """deux trois quatre cinq six sept huit dix onze douze quinze vingt trente
                quarante cinquante soixante cent mille""",
            "AUX": f"{_ETRE} {_AVOIR}",
        }
    ),
    function_lemmas=grouped(
        {
            "de": "d' du des",
            "à": "au aux",
            "le": "la les l'",
            "un": "une",
            "ce": "c' ç' cet cette ces",
            "son": "sa ses",
            "leur": "leurs",
            "tout": "toute tous toutes",
            "autre": "autres",
            "même": "mêmes",
            "se": "s'",
            "ne": "n'",
            "que": "qu'",
            "jusque": "jusqu'",
            "lorsque": "lorsqu'",
            "être": _ETRE,
            "avoir": _AVOIR,
        }
    ),
    light_words=words("être avoir exister falloir devoir pouvoir faire agir cas exemple"),
    plurals=(("s", ""), ("eaux", "eau"), ("aux", "al"), ("aux", "ail"), ("ux", "u")),
    feminines=(
        ("trice", "teur"),
        ("euse", "eur"),
        ("euse", "eux"),
        ("ère", "er"),
        ("ète", "et"),
        ("nne", "n"),
        ("lle", "l"),
        ("tte", "t"),
        ("sse", "s"),
        ("ffe", "f"),
        ("ve", "f"),
        ("e", ""),
    ),
    infinitives=("er", "ir", "re"),
    elides=True,
    abbreviations=words(
        """al ann app art av bd cf ch chap coll dr éd env ex fig ibid m mgr mlle mm mme mmes no nos
        op p par paragr pp pr préc réf resp sect st ste suiv tab tél v vol vs"""
    ),
    variation=_VARIATION,
)
