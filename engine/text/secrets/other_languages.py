"""How the bundled languages other than English speak of a secret. These are model-labelled."""

# In the notation of `cues`. A stem takes its endings, and an accent may be left out.
PASSWORD = r"""(?:
    \w*(?:passwort|kennwort|passwörter|geheimzahl|wachtwoord|l[öo]senord|passord|adgangskode)\w*
    |kodeord\w*|lykilor\w+|salasan\w+|jelsz\w+|[sş]ifre\w*|slapta[zž]od\w+
    |mots?_de_passe|mdp|codes?_(?:secrets?|confidentiel|d_acc[eè]s)|digicode
    |contra[sc]e(?:[ñn]|ny)(?:as?|es)|(?:la|mi|tu|su|nueva)_clave|senhas?|palavras?_passe
    |c[oó]digo_(?:secreto|de_(?:acces?so|acesso|seguridad|la_(?:puerta|alarma)))|parola_d_ordine
    # Alone, "parola" is the Italian for "word", and "parole" the French for "speech".
    |parola(?:m|n|s[ıi]|n[ıi]z|m[ıi]z)[ıiad]?|parola_(?:mea|ta|este|nou[aă])|parolă|parole_ir
    |has[łl](?:o|em)|hasła|hesl(?:o|a|em|om)|gesl[oa]|(?:lozin|zapor)k\w+|šifr[aeu]
    |парол\w+|лозинк\w+|шифр[аеу]|κωδικ(?:[οό][ςυύ]?|ο[ιί])|συνθηματικ\w+
    |kata_(?:sandi|laluan)\w*|m[aậ]t_kh[aẩ]u
    |\w{0,3}(?:סיסמ|ססמ)\w+|\w{0,2}كلم[ةه]_(?:ال)?(?:مرور|سر)\w?|الرقم_السري|\w{0,3}باسو?ورد\w*
    |رمز_(?:عبور|ورود)\w*|گذر_?واژه\w*|پسورد\w*|پاس_?ورڈ
)"""
# Vowel signs would part these, and the others are written without spaces.
PASSWORD_IN_ONE_PIECE = "पासवर्ड|পাসওয়ার্ড|கடவுச்சொ|பாஸ்வேர்ட|密[码碼]|パスワード|暗証番号|비밀번호|비번"
