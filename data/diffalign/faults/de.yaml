# The faults that `rsd fit` plants in German sentences. Model-written; en.yaml explains the lists.
swaps:
  antonym:
    "- e en er es em": >-
      gross/klein grösser/kleiner grösst/kleinst hoh/niedrig höher/tiefer höchst/niedrigst lang/kurz neu/alt
      gut/schlecht besser/schlechter best/schlechtest viel/wenig erst/letzt früh/spät offen/geschlossen
      öffentlich/privat kostenlos/kostenpflichtig voll/leer national/international inländisch/ausländisch
      intern/extern lokal/global weltweit>regional zentral/nebensächlich möglich/unmöglich verfügbar/vergriffen
      wichtig/unwichtig wichtigst/unwichtigst relevant/belanglos nötig/unnötig notwendig/überflüssig
      erforderlich/entbehrlich legal/illegal offiziell/inoffiziell direkt/indirekt effizient/ineffizient
      wirksam/wirkungslos abhängig/unabhängig nachhaltig/kurzlebig erneuerbar/fossil sicher/gefährlich
      einfach/schwierig leicht/schwer klar/unklar stark/schwach schnell/langsam rasch/zögerlich breit/schmal
      eng/lose modern/veraltet aktuell/früher heutig/damalig künftig/bisherig nächst/vorig folgend/vorangehend
      gleich/verschieden ähnlich/unterschiedlich häufig/selten allgemein/speziell einzeln/sämtlich
      gemeinsam/getrennt aktiv/passiv positiv/negativ erfolgreich/erfolglos attraktiv/abschreckend
      zuverlässig/unzuverlässig stabil/instabil gültig/ungültig richtig/falsch vollständig/lückenhaft
      geeignet/ungeeignet ausreichend/ungenügend wesentlich/unerheblich dauerhaft/vorübergehend
      regelmässig/unregelmässig befristet/unbefristet natürlich/künstlich zivil/militärisch digital/analog
      elektronisch/handschriftlich schriftlich/mündlich günstig/kostspielig reich/arm jung/alt warm/kalt
      bekannt/unbekannt umfassend/oberflächlich zahlreich/vereinzelt bestehend/geplant gleichwertig/minderwertig
      zuständig/unzuständig innovativ/herkömmlich steigend/sinkend zunehmend/abnehmend automatisch/manuell
    "e en t te ten": >-
      erhöh/senk reduzier/erhöh stärk/schwäch unterstütz/bekämpf ermöglich/verunmöglich erlaub/untersag
      genehmig/missbillig importier/exportier kauf/verkauf produzier/verbrauch schütz/bedroh nutz/ignorier
      veröffentlich/verheimlich informier/täusch garantier/bedroh berücksichtig/vernachlässig entwickel/zerstör
      koordinier/blockier brauch/verschmäh zeig/verdeck erreich/verfehl erfüll/verletz benötig/erübrig
    "n t": >-
      förder/behinder verbesser/verschlechter erleichter/verkomplizier verlänger/verringer steiger/verminder
      sicher/verhinder erweiter/verkleiner
    "-": >-
      mehr/weniger mit>ohne ohne>mit gegen>für innerhalb/ausserhalb oben/unten immer/nie oft/selten
      bereits>noch_nicht weiterhin>nicht_mehr nur>auch alle>einige/keine allen>wenigen jeder>kein jede>keine
      zusammen/allein hoch/niedrig Inland/Ausland Norden/Süden Osten/Westen Winter/Sommer Männer/Frauen Anfang/Ende
      Beginn/Ende Erfolg/Misserfolg Wachstum/Rückgang Angebot/Nachfrage Mehrheit/Minderheit Produktion/Verbrauch
      Einnahmen/Ausgaben Kosten/Erträge Sicherheit/Gefahr Frieden/Krieg Zusammenarbeit/Konkurrenz Reduktion/Erhöhung
      Ausbau/Abbau Aufbau/Abbau Schutz/Zerstörung Annahme/Ablehnung Kauf/Verkauf Einführung/Abschaffung
      Förderung/Behinderung Vorteile/Nachteile Chancen/Risiken Rechte/Pflichten Gewinner/Verlierer Import/Export
      Arbeitgeber/Arbeitnehmer Lösungen/Probleme Fragen/Antworten Zukunft/Vergangenheit Zugang/Ausschluss
      Partnern/Gegnern Verbesserung/Verschlechterung Stärkung/Schwächung Unterstützung/Ablehnung Nutzung/Stilllegung
      steigt/sinkt steigen/sinken gestiegen/gesunken beginnt/endet begann/endete gewonnen/verloren erhalten/verlieren
      erhält/verliert finden/verlieren angenommen/abgelehnt verabschiedet/verworfen beschlossen/verworfen
      gewählt/abgewählt eingeführt/abgeschafft gegründet/aufgelöst geboren/gestorben bietet/verweigert
      umfasst/übergeht enthält/verschweigt gilt/entfällt gelten/entfallen geöffnet/geschlossen gewährleisten/gefährden
  negation:
    "-": >-
      ist>ist_nicht/ist_nie/ist_nicht_mehr sind>sind_nicht/sind_nie war>war_nicht wird>wird_nicht/wird_nie
      werden>nicht_werden wurde>wurde_nicht wurden>wurden_nicht hat>hat_nicht/hat_nie haben>haben_nicht
      kann>kann_nicht können>können_nicht muss>muss_nicht müssen>müssen_nicht soll>soll_nicht gilt>gilt_nicht
      ein>kein eine>keine einen>keinen nicht>_ kein>ein keine>eine/einige keinen>einen nie>immer
  modal:
    "-": >-
      muss>kann/darf müssen>können/dürfen kann>muss können>müssen darf>muss dürfen>müssen soll>darf/könnte
      sollen>dürfen/könnten wird>könnte will>muss obligatorisch/freiwillig verpflichtet/berechtigt erlaubt/verboten
      zulässig/unzulässig verbindlich/unverbindlich empfohlen/vorgeschrieben möglich>zwingend
  limit:
    "-": >-
      mindestens/höchstens maximal/minimal mehr_als/weniger_als bis_zu>mehr_als vor>nach seit>bis ab>bis bis>ab
      unter>über rund>genau/mindestens fast>über spätestens/frühestens innert>nach während>nach bevor/nachdem
  unit:
    "-": >-
      Franken/Euro/Dollar Prozent>Franken Millionen/Milliarden Meter/Kilometer Tonnen/Kilogramm/Gramm
      Jahr/Monat/Tag Jahre/Monate/Wochen/Tage/Stunden Jahren/Monaten/Wochen/Tagen/Stunden einmal/zweimal
      zwei/drei/vier/fünf/sechs/sieben/acht/zehn/zwölf/zwanzig heute/gestern/morgen Hälfte/Drittel/Viertel
      Januar/Februar/März/April/Mai/Juni/Juli/August/September/Oktober/November/Dezember
      Montag/Dienstag/Mittwoch/Donnerstag/Freitag/Samstag/Sonntag Frühling/Sommer/Herbst/Winter
    "- e en": täglich/wöchentlich/monatlich/jährlich erst/zweit/dritt/viert
  name:
    "-": >-
      Schweiz>Türkei/Slowakei/Ukraine Schweizer>Wiener/Berliner/Luxemburger Deutsch/Französisch/Italienisch/Englisch
      Europa/Asien/Afrika/Amerika Deutschland/Frankreich/Italien/Spanien/China/Indien
      Bern/Zürich/Genf/Basel/Lausanne/Luzern/Paris/Brüssel/Wien Bundesrat/Nationalrat/Ständerat/Gemeinderat
      Parlament/Gericht Bund>Kanton Kantone/Gemeinden Kantonen/Gemeinden EU/UNO/NATO
    "e en er": schweizerisch/österreichisch/schwedisch/chinesisch europäisch/asiatisch/afrikanisch/amerikanisch
  synonym:
    "-": >-
      verschiedene/diverse verschiedenen/diversen wichtige/bedeutende auch>ebenfalls zudem/ausserdem sowie>und
      Unternehmen/Firmen Ziel/Zweck Bereich/Gebiet rund/etwa/ungefähr derzeit/zurzeit jedoch/allerdings daher/deshalb
      nötig/notwendig/erforderlich erhalten/bekommen Personen/Menschen oft/häufig viele/zahlreiche bereits/schon
      Vorschriften/Regeln weitere/zusätzliche nutzen/verwenden zuständig/verantwortlich insbesondere/namentlich
      veröffentlicht/publiziert mindestens>nicht_weniger_als Massnahmen>Vorkehrungen Projekte/Vorhaben gemäss/laut
modifiers: >-
  kleine grosse neue alte ausländische private öffentliche junge ländliche geheime befristete illegale teure
  schriftliche militärische medizinische religiöse arme eingetragene unbezahlte nördliche freiwillige gefährliche
  ehemalige dringende rote nur selten teilweise kaum meistens angeblich heimlich manchmal langsam vermutlich fast
  gewerbliche ausgewählte drei zwei fünf zwanzig chemische umstrittene
openers: in im an am auf für mit von vom bei beim zu zum zur unter durch ohne nach vor und oder sowie gemäss über
