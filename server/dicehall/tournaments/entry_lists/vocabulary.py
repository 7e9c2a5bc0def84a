"""The words of which headings are made, in lower case and without accents."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NAME = _words("""
    name names fullname nom noms nome nomes nombre nombres naam namen namn navn nimi nafn nev
    jmeno meno nume ime nazwa izena isim имя фио піб імя име ονομα ονοματεπωνυμο
""")
PERSON = _words("""
    player players playername participant participants entrant entrants competitor attendee
    member members person student contestant joueur joueurs joueuse spieler spielerin spielername
    teilnehmer teilnehmerin mitglied jugador jugadora jugadores participante participantes
    giocatore giocatori partecipante nominativo jogador jogadores speler spelers deelnemer
    spelare deltagare spiller spillere deltager deltaker pelaaja osallistuja gracz zawodnik
    uczestnik hrac jatekos jucator igrac oyuncu игрок участник гравець учасник παικτης
""")
STAND_IN = _words("""
    team teams teamname nick nickname username user alias handle pseudo equipe equipo squadra
    mannschaft spitzname apodo druzyna joukkue команда
""")
"""What is taken for the name only where nothing better is."""
FIRST_NAME = _words("""
    firstname forename forenames givenname fname prenom prenoms vorname voornaam roepnaam
    fornamn fornavn etunimi imie keresztnev prenume vardas eesnimi
""")
SURNAME = _words("""
    surname lastname familyname lname nachname familienname zuname achternaam efternamn efternavn
    etternavn sukunimi apellido apellidos cognome cognoms sobrenome apelido nazwisko prijmeni
    priezvisko vezeteknev prezime priimek pavarde perekonnanimi soyad soyadi фамилия прізвище
    επωνυμο
""")
INFIX = _words("tussenvoegsel tussenvoegsels")
FIRST = _words("first given christian vor voor for primeiro pila krestni")
LAST = _words("last family second famille familie ultimo")
RATING = _words("""
    rating ratings elo rtg rtgi rtgn rtng dwz glicko wertung wertungszahl spielstarke cote
    valoracion ratingtal vahvuusluku рейтинг ело эло
""")
SEED = _words("seed seeds seeding setzplatz setzliste setzung rozstawienie seedning посев")
RANK = _words("""
    rank rk place pos position rang platz puesto posicion posizione posicao lugar plaats plats
    plass placering sija miejsce poradi место
""")
EMAIL = _words("email mail courriel correo epost sahkoposti почта")
OTHER = _words("""
    id no nr num number nummer numero club verein klub fed federation country land pays pais city
    town ville ort phone tel telephone telefon telefono mobile timestamp date datum fecha time
    year born birth dob age jahrgang sex gender paid fee amount notes note comment comments
    address zip postcode plz code pin points pts score total punkte table status title group
    school company event tournament file parent guardian emergency contact partner middle
    change performance
""")
"""A heading with one of these is about something else, as `Club name` and `Player ID` are."""
FILLER = _words("""
    your you the of and what is s please enter full complete display real or current e
    votre ton ta et de du complet quel est dein ihr und vollstandiger voller des der
    tu su y del completo il tuo seu o do uw je jouw en volledige ditt dit och og fulde fullt
    koko i a si teljes cele и
""")
