# The faults that `rsd fit` plants in English sentences. The lists are model-written, and serve only to train.
#
# Under `swaps`, each kind of fault maps the endings that its words may take ("-" is none) to sets of words.
# In `a/b/c` any word may replace any other, and in `a>b/c` only the first is replaced. `_` is a space, or alone nothing.
# A `synonym` changes no meaning: it teaches that an unexpected word is no fault yet.
swaps:
  antonym:
    "-": >-
      high/low higher/lower highest/lowest large/small larger/smaller largest/smallest big/little long/short
      longer/shorter new/old newer/older good/bad better/worse best/worst more/less most/least many/few more/fewer
      first/last early/late earlier/later open/closed public/private free/paid full/empty major/minor
      national/international domestic/foreign internal/external local/global federal/municipal central/peripheral
      possible/impossible available/unavailable important/unimportant relevant/irrelevant necessary/unnecessary
      legal/illegal official/unofficial formal/informal direct/indirect efficient/inefficient effective/ineffective
      dependent/independent sustainable/unsustainable renewable/fossil safe/dangerous secure/insecure
      easy/difficult simple/complex clear/vague strong/weak stronger/weaker fast/slow faster/slower rapid/gradual
      wide/narrow broad/narrow heavy/light modern/outdated current/former future/past next/previous following/preceding
      same/different similar/different various/identical equal/unequal common/rare general/specific individual/collective
      joint/separate together/separately active/passive positive/negative successful/unsuccessful attractive/unattractive
      reliable/unreliable stable/unstable valid/invalid correct/wrong true/false complete/incomplete suitable/unsuitable
      appropriate/inappropriate sufficient/insufficient essential/dispensable significant/negligible key/marginal
      main/secondary primary/secondary upper/lower permanent/temporary regular/irregular limited/unlimited
      natural/artificial civil/military digital/analogue online/offline mobile/stationary written/oral
      cheap/expensive affordable/unaffordable rich/poor young/old hot/cold warm/cool clean/dirty healthy/sick
      known/unknown popular/unpopular able/unable fair/unfair transparent/opaque flexible/rigid detailed/superficial
      comprehensive/partial entire/partial numerous/few existing/planned initial/final close/distant near/far
      inside/outside within/outside with/without against>for up/down above/below always/never
      often/rarely usually/seldom already/not_yet still/no_longer only>also all>some/no/few every>no/one
      both>neither each>no north/south east/west northern/southern eastern/western winter/summer day/night
      men/women he/she his/her beginning/end success/failure growth/decline supply/demand majority/minority
      production/consumption income/expenditure safety/danger security/insecurity peace/war cooperation/rivalry
      efficiency/inefficiency reduction/increase expansion/reduction protection/destruction approval/rejection
      agreement/disagreement presence/absence entry/exit purchase/sale introduction/abolition promotion/suppression
      construction/demolition heating/cooling opportunities/threats responsible/unaccountable innovative/conventional
      began/ended won/lost rose/fell grew/shrank gave/took given/denied bought/sold sent/received born/died
      took>gave made>destroyed held>cancelled found>lost built/demolished led>followed leading>lagging
      increasing/decreasing reducing/increasing improving/worsening promoting/hindering ensuring/endangering
      providing/withholding growing/shrinking rising/falling including/excluding supporting/opposing using>avoiding
    "- ly": >-
      direct/indirect quick/slow easy/hard frequent/rare close/loose significant/slight public/private
      current/former efficient/wasteful successful/unsuccessful active/passive regular/irregular automatic/manual
      independent/joint complete/partial clear/vague positive/negative strong/weak wide/narrow large/scarce
      particular>hard main>rare high>bare increasing/decreasing constant/occasional initial/final previous/subsequent
    "- s": >-
      advantage/disadvantage benefit/drawback right>obligation risk/chance cost/revenue profit/loss winner/loser
      producer/consumer importer/exporter buyer/seller employer/employee teacher/student partner/opponent
      solution/problem expert/amateur member/outsider strength/weakness question/answer friend/enemy
      win/lose rise/fall buy/sell send/receive give/take grow/shrink begin/end find>lose meet>miss make>prevent
    "- s ed": >-
      support/resist accept/reject adopt/reject allow/prevent help/hinder start/finish open/shut import/export
      strengthen/weaken expand/restrict extend/shorten launch/halt join/quit maintain/abandon protect/threaten
      establish/abolish connect/disconnect appoint/dismiss elect/dismiss succeed/fail gain/forfeit add/subtract
      publish/conceal inform/misinform confirm/contest grant/withhold offer/deny respect/disregard follow/precede
      develop/abandon implement/suspend monitor/neglect represent/betray contain/lack cover/omit consider/disregard
    "e es ed ing": >-
      increas/decreas reduc/increas improv/damag promot/discourag includ/exclud provid/refus ensur/jeopardis
      approv/oppos enabl/imped facilitat/complicat encourag/discourag produc/consum sav/wast continu/ceas
      creat/eliminat introduc/remov receiv/los achiev/forgo agre/refus arriv/leav rais/reduc us/ignor
      involv/exclud integrat/separat requir/waiv contribut/imped participat/declin recognis/disput
  negation:
    "-": >-
      is>is_not/is_never/is_no_longer are>are_not/are_never/aren't was>was_not/was_never/wasn't were>were_not
      has>has_not/has_never have>have_not/have_never had>had_not will>will_not/will_never/won't can>cannot/can't
      could>could_not would>would_not should>should_not must>must_not may>may_not provides>does_not_provide
      offers>does_not_offer supports>does_not_support applies>does_not_apply contains>does_not_contain
      includes>does_not_include ensures>does_not_ensure took>did_not_take decided>did_not_decide
      not>_ cannot>can no>a/some never>always without>with
  modal:
    "-": >-
      must>may/can/might/need_not may>must/shall can>must/has_to should>may/must_not shall>may will>might/could
      could>must/will required/allowed mandatory/optional compulsory/voluntary binding/optional obliged/entitled
      permitted/forbidden allowed/prohibited requires>allows recommended/required necessary>possible possible>certain
      have_to>may need_to>may needs_to>may has_to>may
  limit:
    "-": >-
      at_least/at_most maximum/minimum more_than/less_than up_to/more_than before/after since/until
      over/under above/below until>from/after exceed/undercut around>exactly/at_least about>over within>after
      almost>over nearly>more_than during>before/after prior_to>after
  unit:
    "-": >-
      daily/weekly/monthly/annual annually/monthly/weekly francs/euros/dollars CHF/EUR/USD percent>francs
      million/billion/thousand metres/kilometres tonnes/kilograms/grams kWh/MWh/GWh once/twice half/quarter/third
      two/three/four/five/six/seven/eight/ten/twelve/twenty first/second/third/fourth today/yesterday/tomorrow
      January/February/March/April/June/July/August/September/October/November/December
      Monday/Tuesday/Wednesday/Thursday/Friday/Saturday/Sunday spring/summer/autumn/winter
    "- s": minute/hour/day/week/month/year/decade
  name:
    "-": >-
      Switzerland>Austria/Sweden/Norway/Canada/Japan/Belgium Swiss>Austrian/Swedish/Dutch/Polish/Chinese/British
      German/French/Italian/English/Spanish/Russian Europe/Asia/Africa/America European/Asian/African/American
      Germany/France/Italy/Spain/China/India/Brazil Bern/Zurich/Geneva/Basel/Lausanne/Lucerne/Paris/Brussels/Vienna
      Parliament/Government/Court/Senate Confederation>municipality cantons>companies/cities EU/UN/NATO/US
  synonym:
    "-": >-
      various/diverse important>significant also>additionally/likewise possible>feasible large>big new>novel
      must>has_to ensure/guarantee ensures/guarantees provides/supplies help/assist use>utilise area/field areas/fields
      companies/firms/businesses aim/goal/objective aims>seeks tasks/duties about>concerning around>approximately
      currently>presently however>nevertheless therefore/thus necessary/needed required>needed reduce>lower/cut
      increase>raise start/begin several>multiple main>principal receive>obtain/get people/persons country>nation
      often/frequently annual>yearly entire/whole buy/purchase allows/permits further>additional many>numerous
      each/every regulations/rules supports>backs show/demonstrate shows/demonstrates work>labour
      in_addition>moreover for_example>for_instance in_order_to>so_as_to as_well_as>and at_least>no_less_than
# What may be added before a word.
modifiers: >-
  small large new old foreign private public young rural urban secret temporary illegal expensive cheap written
  digital military medical religious wealthy poor registered certified unpaid annual northern southern female
  voluntary historic dangerous modern local western minor major former future severe urgent informal wooden red green
  only rarely partly hardly mostly allegedly secretly sometimes never slowly jointly probably almost reluctantly
  commercial agricultural retired elderly selected three two five twenty several electric chemical controversial
# The words with which a phrase begins.
openers: in on at for with from by of to under during through within without after before and or which that as including
# What may replace a name that both languages write alike. All languages share these.
names: >-
  Keller Meier Rossi Dubois Smith Johnson Garcia Novak Tanaka Wang Ahmed Silva Ivanov Andersson Murphy Kowalski
  Anna Peter Maria Thomas Laura David Sofia Martin Elena Robert Julia Carlos Emma Daniel Fatima Kenji
  Oslo Madrid Berlin Chicago Toronto Sydney Lima Nairobi Osaka Lugano Davos Texas Kenya Chile Portugal Canada
  Siemens Toyota Nokia Airbus Unesco Reuters Oxford Harvard Amazon Interpol Atlas Orion Phoenix Aurora Delta
