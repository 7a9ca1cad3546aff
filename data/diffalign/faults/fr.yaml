# The faults that `rsd fit` plants in French sentences. Model-written; en.yaml explains the lists.
swaps:
  antonym:
    "- e s es": >-
      grand/petit haut/réduit élevé/réduit meilleur/mauvais ouvert/fermé gratuit/payant plein/désert
      important/insignifiant direct/indirect dépendant/indépendant fort/réduit prochain/précédent suivant/précédent
      différent/pareil fréquent/isolé commun/séparé suffisant/insuffisant permanent/intermittent limité/illimité
      connu/inconnu chaud/froid sûr/risqué approprié/inapproprié adapté/inadapté compétent/incompétent
      existant/prévu étroit/distant lourd/allégé croissant/décroissant innovant/dépassé futur/passé majeur/mineur
      supérieur/inférieur intérieur/extérieur clair/confus adopté/rejeté accepté/refusé approuvé/rejeté
      élu/révoqué créé/supprimé introduit/aboli publié/caché renforcé/affaibli augmenté/diminué gagné/perdu
      acheté/vendu utilisé/ignoré lancé/arrêté né/mort inclus/exclu détaillé/abrégé
    "- s": >-
      possible/impossible disponible/indisponible nécessaire/inutile efficace/inefficace durable/éphémère
      renouvelable/fossile facile/difficile simple/complexe rapide/lente large/étroite moderne/obsolète
      interne/externe stable/instable valable/invalide fiable/fragile numérique/analogique électronique/manuscrite
      riche/pauvre jeune/âgée même/autre spécifique/générique premier/dernier première/dernière nouvelle/ancienne
      bonne/mauvaise long/court longue/courte publique/privée public/privé nationale/internationale
      locale/mondiale actuel/ancien actuelle/ancienne officielle/officieuse légale/illégale active/passive
      positif/négatif civile/militaire centrale/marginale essentiel/accessoire principale/secondaire
      avantage/inconvénient droit/devoir risque/atout coût/revenu producteur/consommateur importation/exportation
      solution/problème question/réponse partenaire/adversaire homme/femme achat/vente recette/dépense
    "e es ent er é ée és": >-
      augment/diminu amélior/dégrad encourag/décourag renforc/fragilis facilit/compliqu accept/refus autoris/prohib
      import/export assur/menac favoris/entrav aid/gên commenc/termin continu/cess développ/abandonn
      respect/viol particip/renonc utilis/évit propos/refus coordonn/bloqu contribu/résist inform/tromp
    "-": >-
      plus/moins avec/sans contre>pour toujours/jamais souvent/rarement déjà>pas_encore
      également>uniquement seulement>aussi uniquement>aussi tous>certains toutes>certaines
      chaque>aucun nombreux/rares nombreuses/rares beaucoup/peu ensemble/séparément
      directement/indirectement rapidement/lentement régulièrement/rarement actuellement/autrefois
      nouveau/ancien nouveaux/anciens national/international nord/sud hiver/été début/fin succès/échec
      croissance/déclin offre/demande majorité/minorité production/consommation sécurité/insécurité paix/guerre
      collaboration/rivalité réduction/augmentation protection/destruction introduction/suppression
      promotion/répression construction/démolition soutien/rejet avenir/passé développement/démantèlement
      réduire/accroître réduit/accroît permet/empêche permettent/empêchent permettre/empêcher soutient/combat
      soutenir/combattre garantir/compromettre garantit/compromet promouvoir/freiner comprend/exclut
      fournit/refuse obtenir/perdre recevoir/envoyer reçoit/envoie atteindre/manquer
  negation:
    "-": >-
      est>n’est_pas/n’est_jamais/n’est_plus sont>ne_sont_pas/ne_sont_jamais a>n’a_pas/n’a_jamais ont>n’ont_pas
      était>n’était_pas sera>ne_sera_pas peut>ne_peut_pas peuvent>ne_peuvent_pas doit>ne_doit_pas
      doivent>ne_doivent_pas permet>ne_permet_pas fait>ne_fait_pas existe>n’existe_pas soutient>ne_soutient_pas
      pas>que/_ aucun>un aucune>une non>_ jamais>toujours
  modal:
    "-": >-
      doit/peut doivent/peuvent devez/pouvez devra/pourra devrait/pourrait faut>se_peut sera>pourrait_être
      obligatoire/facultatif obligatoires/facultatifs tenu/libre tenus/libres autorisé/interdit possible>obligatoire
  limit:
    "-": >-
      au_moins/au_plus maximum/minimum maximale/minimale plus_de/moins_de avant/après depuis>jusqu’en
      à_partir_de>jusqu’à à_partir_du>jusqu’au dès>jusqu’à jusqu’à>dès jusqu’au>dès_le environ>exactement/au_moins
      près_de>plus_de pendant>après au_plus_tard/au_plus_tôt
  unit:
    "-": >-
      francs/euros/dollars millions/milliards mètres/kilomètres tonnes/grammes ans/mois/semaines/jours/heures
      année/semaine/journée années/semaines jour/mois annuel/mensuel annuelle/mensuelle moitié/totalité
      deux/trois/quatre/cinq/six/sept/huit/dix/douze/vingt deuxième/troisième/quatrième aujourd’hui/hier/demain
      janvier/février/mars/avril/mai/juin/juillet/août/septembre/octobre/novembre/décembre
      lundi/mardi/mercredi/jeudi/vendredi/samedi/dimanche
  name:
    "-": >-
      Suisse>Suède/Belgique/Norvège/Chine suisse>belge/russe/tchèque suisses>belges/russes Europe/Asie/Afrique
      allemand/français/italien/anglais/espagnol européen/africain/américain européenne/africaine/américaine
      Allemagne/France/Italie/Espagne/Inde Berne/Zurich/Genève/Bâle/Lausanne/Lucerne/Paris/Bruxelles/Vienne
      Parlement/Gouvernement/Tribunal Confédération>commune cantons/villes
  synonym:
    "-": >-
      différents/divers différentes/diverses aussi/également entreprises/sociétés objectif/but objectifs/buts
      domaine/secteur domaines/secteurs actuellement>à_présent toutefois/cependant donc>par_conséquent
      nécessaires/requis recevoir/obtenir souvent/fréquemment uniquement/seulement notamment>en_particulier
      prescriptions/règles utiliser/employer garantir/assurer tâches/missions en_outre/de_plus selon>d’après
      ainsi_que>et afin_de>pour au_moins>pas_moins_de manière/façon concernant>touchant
modifiers: >-
  petits grands nouveaux anciens étrangers privés publics jeunes ruraux secrets temporaires illégaux coûteux écrits
  militaires médicaux religieux pauvres enregistrés bénévoles dangereux urgents rouges seulement rarement
  partiellement guère prétendument secrètement parfois lentement probablement presque agricoles trois deux cinq vingt
  chimiques controversés
openers: dans en à au aux pour avec de du des par sur sous sans après avant et ou qui que selon depuis lors
