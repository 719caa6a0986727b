// Written by `npm run train-corrections`. Change the examples, not this file.

export const LASTING_BY_WORDS: string = `
#=-1.7 #^+always=2.6 #^+answer=0.2 #^+dont=1.7 #^+each=0.7 #^+exception=0.5 #^+fromNowOn=3 #^+here=1.3
#^+instead=-0.9 #^+me=-0.6 #^+must=-1.9 #^+never=2.4 #^+perhaps=1.1 #^+prefer=1 #^+pronoun=0.7 #^+remember=1.1
#^+temporary=-1.1 #^+tool=-0.6 #^+use=1.5 #always+answer=2.3 #always+dont=0.8 #always+exception=0.7
#always+here=0.3 #always+instead=0.4 #always+me=0.8 #always+must=0.6 #always+pronoun=1.1 #always+tool=0.4
#always+use=2.8 #always=2.3 #answer+me=0 #answer+pronoun=0.4 #answer=3.4 #dont+answer=0.4 #dont+each=1
#dont+exception=-1.5 #dont+here=-0.3 #dont+me=2 #dont+must=0.6 #dont+perhaps=0.6 #dont+prefer=0.2
#dont+pronoun=1.2 #dont+temporary=-1.4 #dont+tool=0.2 #dont+use=2.3 #dont=3.4 #each+here=0.4 #each+me=0.4
#each+must=2.6 #each+pronoun=1 #each+use=0.6 #each=4.1 #exception=1.3 #fromNowOn+always=0.8
#fromNowOn+answer=1.7 #fromNowOn+dont=0.7 #fromNowOn+each=1 #fromNowOn+here=0.2 #fromNowOn+me=0.2
#fromNowOn+must=0.3 #fromNowOn+perhaps=-1.6 #fromNowOn+pronoun=-0.9 #fromNowOn+tool=0.3 #fromNowOn+use=1.2
#fromNowOn=4.1 #here+pronoun=2.2 #here+tool=0.9 #here=0.8 #instead+here=-0.5 #instead+pronoun=-0.3
#instead+tool=2.3 #instead=2.1 #me+pronoun=-0.5 #me=1.1 #must+exception=-1.2 #must+here=-0.6
#must+instead=-0.6 #must+pronoun=-1.9 #must+use=-0.7 #must=3.7 #never+answer=0 #never+dont=2.4
#never+exception=1.5 #never+me=0.8 #never+must=3.2 #never+pronoun=0.7 #never+use=1.6 #never=3.5
#perhaps+pronoun=-1 #perhaps=-2.4 #prefer+answer=0.4 #prefer+pronoun=-1.2 #prefer+temporary=-0.9
#prefer+use=0.2 #prefer=3.6 #pronoun+exception=0 #pronoun=-1.9 #remember+each=0.5 #remember+me=0.8
#remember+must=0.7 #remember+pronoun=2.5 #remember+use=1.8 #remember=4 #temporary+pronoun=-2.5 #temporary=-3.5
#tool+pronoun=1.4 #tool=3.1 #use+answer=0.2 #use+exception=0.7 #use+here=1.2 #use+instead=-0.2 #use+me=0.7
#use+pronoun=-1.5 #use+temporary=-0.6 #use+tool=2.4 #use=1.9 ,+all=0 ,+always=0.2 ,+and=0.1 ,+ask=0.7
,+but=0.4 ,+check=0.5 ,+commit=-0.4 ,+create=0.2 ,+cut=0.8 ,+dont=0 ,+errors=-0.2 ,+even=0.4 ,+ever=0.3
,+every=0.2 ,+fix=1.1 ,+go=-1.1 ,+i=1.1 ,+it=-0.3 ,+its=0.2 ,+just=-0.7 ,+keep=0.6 ,+leave=0.5 ,+lets=-0.6
,+make=-0.6 ,+my=-0.4 ,+never=0.7 ,+nimm=-0.5 ,+no=1.5 ,+not=1.8 ,+nothing=0.4 ,+only=-0.6 ,+or=-0.5
,+please=0.6 ,+read=-0.4 ,+run=0.5 ,+so=-0.6 ,+take=0.3 ,+tell=0.2 ,+that=1 ,+thats=-0.4 ,+the=1.1 ,+then=0.2
,+they=0.4 ,+this=0.1 ,+use=-1.5 ,+we=1.5 ,+which=-0.8 ,+you=-0.7 ,+что=0 ,+我=0.4 ,=1.3 10=-0.5 15=0.3 1=-0.3
20=-0.8 2=-0.3 3000=-0.7 300=0.3 30=-0.2 3=-0.1 4000=-1.9 400=0.1 403=-0.8 404=-0.4 413=-0.1 42=-0.2 48=-0.9
4=-1 500=-0.5 502=-0.5 50=0.1 5=-0.3 8081=-0.4 8601=0.3 9100=1 9=-0.3 :+the=0.7 :=-0.5 ?=-4.3 ^+a=0.8 ^+ab=0.1
^+actually=-0.5 ^+add=-2.4 ^+after=0.1 ^+ah=-0.2 ^+all=0.8 ^+also=-0.3 ^+always=1.2 ^+and=-0.1 ^+any=0.9
^+anything=-0.1 ^+arrête=0.5 ^+as=1 ^+avoid=0.4 ^+be=2 ^+because=0.5 ^+before=0.1 ^+bitte=0.3 ^+btw=0.2
^+build=-1 ^+bundan=0.1 ^+but=-0.6 ^+by=-0.1 ^+can=0.2 ^+change=-0.9 ^+check=-0.8 ^+comments=0.8 ^+commit=0.3
^+commits=0.7 ^+consider=-0.3 ^+could=0.8 ^+create=-0.3 ^+de=-0.6 ^+did=-0.6 ^+didnt=1.3 ^+do=-1.2 ^+does=-0.1
^+dont=-0.5 ^+dora=0.1 ^+désormais=0 ^+each=-0.6 ^+ensure=-0.2 ^+error=0 ^+every=-1.6 ^+explain=-0.3
^+fix=-0.7 ^+follow=1.3 ^+for=1.8 ^+from=0.2 ^+fyi=0.5 ^+give=-0.7 ^+given=0.5 ^+go=-0.2 ^+going=-0.5
^+good=0.1 ^+have=-0.2 ^+here=0 ^+hmm=-0.8 ^+how=-0.3 ^+i=-0.1 ^+id=0 ^+ideally=0.7 ^+if=1.2 ^+il=-0.5
^+im=-0.6 ^+in=-1 ^+instead=-0.4 ^+is=-0.7 ^+it=-1.1 ^+its=1.7 ^+ive=-0.1 ^+just=0.1 ^+keep=-0.4 ^+leave=1.5
^+lets=0.1 ^+look=-0.1 ^+looks=0.5 ^+make=0.3 ^+maybe=-0.1 ^+move=-0.2 ^+mulai=0 ^+my=0.3 ^+nein=-0.5
^+never=-0.9 ^+new=-0.1 ^+next=-0.3 ^+no=-1.1 ^+non=-0.2 ^+nope=-0.6 ^+not=-2.5 ^+note=0.6 ^+nothing=1
^+npm=-1.3 ^+nunca=0.8 ^+não=-0.2 ^+od=0 ^+oh=-0.2 ^+ok=-0.7 ^+one=1.2 ^+only=0.9 ^+open=0.2 ^+our=0.7
^+please=1.6 ^+prefer=0.3 ^+put=-0.9 ^+read=-0.1 ^+refactor=-0.3 ^+remember=-1.4 ^+remove=-0.4 ^+rename=-0.4
^+replace=-0.9 ^+review=-0.7 ^+run=-0.6 ^+same=-0.4 ^+see=-0.2 ^+sempre=-0.1 ^+set=-0.8 ^+should=-0.6
^+show=-0.2 ^+since=-0.2 ^+skip=0.2 ^+so=-0.9 ^+start=-1.1 ^+stop=-1.8 ^+tests=-0.7 ^+thanks=-0.1 ^+that=-0.1
^+thats=-0.1 ^+the=-1.8 ^+there=-0.4 ^+theres=0.4 ^+these=-0.4 ^+this=0.1 ^+to=0 ^+translate=-0.1 ^+try=-0.7
^+từ=0.1 ^+update=-1.6 ^+usa=0.2 ^+use=-0.2 ^+users=-0.7 ^+wait=-0.7 ^+we=0.8 ^+were=1 ^+what=-0.6 ^+when=2.4
^+whenever=0.9 ^+where=-0.2 ^+which=-0.2 ^+why=0.8 ^+wir=-0.2 ^+would=0.9 ^+write=-1.1 ^+wrong=-0.5
^+yarn=-0.5 ^+yes=-0.4 ^+you=-0.1 ^+your=-0.1 ^+youre=-0.3 ^+всегда=0.5 ^+нет=-0.3 ^+من=0.3 ^+अब=0.1 ^+い=-0.4
^+こ=-0.2 ^+不=-0.3 ^+今=0.5 ^+从=0.1 ^+以=-0.1 ^+别=0.5 ^+我=0.2 ^+每=-0.5 ^+永=-0.5 ^+这=-0.2 ^+아=-0.1 ^+앞=0.3
^+이=-0.1 ^+항=-0.4 a+bug=0.2 a+comment=0 a+context=0 a+different=-0.5 a+function=-0.7 a+general=0.5 a+habit=1.3
a+helper=-0.2 a+job=-0.3 a+line=0 a+list=-0.2 a+look=-0.5 a+lot=-0.5 a+migration=0.4 a+new=0 a+partir=0.2
a+placeholder=-0.1 a+pr=0.3 a+public=0.4 a+pull=0.4 a+question=0.2 a+queue=0.1 a+race=0 a+real=-0.3
a+review=0.9 a+rule=1.8 a+separate=-0.4 a+set=-0.5 a+summary=0 a+table=-0.4 a+task=0.8 a+test=1.3 a+ticket=0
a+transaction=-0.1 a+typo=-0.1 a+warning=-0.3 a+webhook=-0.3 a=-0.4 ab+jetzt=0.1 ab=0.1 abbreviate=0.2
abbreviations+in=0.5 abbreviations=0.6 able+to=-0.3 able=-0.3 about+caching=-0.9 about+that=-0.2
about+the=-0.3 about=-1.4 above=0 abra=0.2 absolus=0.1 absolute=0.6 absolutely=0.4 abstraction=0.4 accept=-0.1
acceptable=0.3 acceptance=-0.5 accepts=0 access=0.6 accessibility=0.4 account=-1.5 accounts=-0.4
across+the=1.1 across=1.1 active=-0.2 actual=-0.1 actually=-0.5 adapters=0 add+a=-1.5 add=-1.1 added=-0.6
adding+a=0.6 adding=2.5 additionally=-0.2 address=0.3 addresses=0 adds+a=-0.1 adds=-0.2 adelante=0.1
adicione=-0.2 admin=0.5 administrator=-0.7 admins=-0.4 adr=0.5 adresem=-0.3 adrs=0.2 affected=-0.1
after+a=-1.8 after+each=0.9 after+every=0.6 after+the=-0.3 after=0.5 again+,=3.2 again=2 against=0.5
aggiungere=0.4 aggiungi=-0.3 agora=0.1 agree+that=1.4 agree=0.5 agreed=0.5 agrega=-0.2 ah=-0.2 ahead=-0.5
ahora=0.3 ai=0.1 ajoute=-0.3 ajouter=-0.3 al=-1.3 aldrig=0.6 alias=-0.3 aliases=0.2 all+changes=1.3
all+future=1 all+new=0.8 all+of=-1.3 all+the=-0.4 all+user=0.5 all=3.3 alle=0 allowed=0.4 alltid=-0.4
alone=1.5 along=0.8 alpine=-0.6 already=0.6 also=0.2 alt=0.4 altere=0.3 altijd=-0.6 always+add=1.1
always+answer=0.3 always+ask=0.1 always+be=0 always+check=0.9 always+deploy=0.8 always+explain=0.1
always+forget=-0.2 always+give=0.2 always+go=0.8 always+keep=0.5 always+put=0.2 always+reply=0.1
always+respond=0.1 always+run=0.1 always+send=-0.3 always+show=0.8 always+tell=1.1 always+the=-0.9
always+use=0.4 always+validate=0 always+wrap=0.4 always+write=0.3 always=3.5 am=0.3 amend=0.2 an+empty=-0.3
an+error=-0.1 an+issue=0.3 an+order=-0.4 an=-1.5 ana=0.3 analyse=-0.1 analytics=0.4 ancora=-0.2 and+a=-0.4
and+do=1 and+fix=-0.4 and+its=-0.1 and+keep=0.8 and+not=2.1 and+only=-0.9 and+open=0.5 and+see=-0.1
and+should=0.4 and+tell=-0.3 and+the=-1 and+then=-0.4 and+use=0.7 and=-0.9 andere=-0.6 anglais=0.1
anonymous=-0.1 another=0.1 answer+in=0.1 answer=-0.5 answers=0.7 antes=0.5 antwoord=0 antworte=0 antworten=0
använd=0.2 any+change=1 any+more=-1.7 any+new=1.4 any+user=-0.4 any=3.4 anymore=0.8 anything=1.5
anywhere+?=0.6 anywhere=0.7 apart=-0.1 api+,=0.3 api=0.6 apis+,=0.7 apis=0.7 aplicada=0.3 aplikacja=-0.6
apologise=0.2 apologizing=0.6 app=1.5 append=0.1 applied=0 apply=-0.1 approach=-0.8 aqui=0.1 aquí=0
archived=-0.2 archivos=0.2 are+failing=-0.8 are+generated=0.5 are+not=0 are+out=-0.3 are+we=-0.2 are+you=0.4
are=-0.4 arent=0.8 argh=0.3 argument=-0.5 around=0.4 arquivo=-0.7 arrays=0 arrive=-0.3 arrow=0.8 arrête=0.5
artifacts=0.3 as+a=0.7 as+an=-0.8 as+the=0 as+well=0.2 as=0.2 ask+before=0.7 ask+for=-0.1 ask+me=0.8 ask=2
asked+for=-1.1 asked=-0.8 asking+me=0.3 asking=0.7 asla=0.3 assertion=1 assertions=0.2 assets=-0.6
assignable=-0.3 assume=0.8 async=0.2 at+all=1.1 at+startup=0.1 at+the=-0.3 at=1.8 atomic=0.9 attach=0.6
attached=-0.1 audit=0.1 auf=1.5 autenticação=0.3 auth=0.3 author=0.3 aux=0.5 available=0.3 avant=0.2 avoid=0.6
avoir=0 await=0.2 awaited=-0.2 away=-0.2 aws=0.5 back+to=-0.3 back=0.2 backend=-0.2 backfill=-0.2 backup=0.2
backwards=0.5 bad=-0.1 badge=-0.3 bahasa=0 bak=-0.4 bana=0 banner=-0.1 bare=0.5 barrel=0.8 base=0 based=1
bash=0 basically=-0.7 basics=0.1 batch=-0.1 be+a=-0.8 be+able=-0.3 be+consistent=0.9 be+updated=0.3 be=2.1
because+of=0.4 because+the=-0.6 because=-0.6 been=0 before+committing=1.6 before+deleting=-0.1
before+every=0.3 before+it=-0.3 before+merging=0 before+the=-2 before+we=-0.3 before+you=1.3 before=2.1
beginner=0 behaviour=0.2 beheben=-0.2 behind=-0.3 beim=-0.3 bekomme=-0.3 belong+in=1.3 belong=1.3
benchmarks=-0.3 bene=-0.5 benutzen=0 beside=1.5 best=0.7 bestellungen=-0.3 better+to=0 better=-0.1 between=0.2
bevor=0.6 big+changes=0.5 big=-0.1 billing+package=-0.8 billing=-0.8 binaries=-0.1 biome=0.1 bir=-0.3
bitte=-0.1 black=0 blank=-0.8 blind=0.3 block=0.1 blue=0.2 board=-0.3 bodies=0.5 body=0.5 bold=-0.2
boolean=0.3 boring=0.5 borrow=0.3 bot=0.2 both=-2.2 bother=0.5 bottom=0 botão=-0.2 box=-0.7 boş=-0.4
branch+is=1 branch+name=-0.8 branch+names=1 branch=2 branches=0.6 brauchen=-0.3 break=0.2 breakpoint=-1.6
breaks=-0.1 breve=0 brief=0.5 british=0.2 broke+the=-0.7 broke=-0.7 broken=-0.7 btw=0.2 bu=-0.1 bucket=-0.9
buffered=-0.1 bug+fix=1.2 bug=-0.1 build+output=0.3 build=0.5 builder=-0.3 builders=0.6 building=-0.1
builds+the=-0.5 builds=0.3 built=-0.9 bullet=0.1 bump+the=-1 bump=-0.2 bun=1.4 bundan+sonra=0.1 bundan=0.1
bundle=0 business+logic=0.5 business=0.5 but+it=-0.2 but+the=-0.5 but=-1.5 button+is=-0.1 button=-1.4
by+hand=0.7 by+the=-0.1 by=0.2 bypass=0.1 báo=-0.3 błąd=-0.1 bằng=0 bị=-0.3 c=-0.2 cache+?=-0.1 cache+in=-0.7
cache+is=-0.2 cache=-1.4 cached=-0.1 caching=-0.9 cada=0.5 cadastro=-0.1 calculated=0.4 calculation=-0.2
call+me=1.3 call+the=0.1 call+them=0.6 call=2 callback=-0.2 callbacks=0.8 called=-0.4 caller=0 callers=-0.3
calling=0.1 calls=-0.5 cambies=0.5 cambios=-0.6 can+delete=-0.1 can+we=0.9 can+you=-0.8 can=-2.1 cancel=-0.3
cancelar=-0.2 cancelled=-0.1 cancels=-0.4 cannot=-0.2 cant=0.9 caption=-0.3 card=-0.5 cards=-0.3 careful=0.6
cargo=0 carpeta=0.4 carry=-0.3 cart=-1 cartella=0.7 case+for=1 case+where=-0.6 case=0.7 cases+?=-0.1
cases=-0.3 cast=-0.4 casts=0 catch=0.5 catching=0.2 cause=0.4 ce=0.5 center=0 cette=-0.3 cevap=0 chains=0.2
champ=-0.3 change+?=-0.3 change+a=0.4 change+the=-0.3 change=2.9 changed+a=-0.3 changed+the=-0.6 changed=-1.6
changelog=0.8 changes+and=-0.4 changes=0.2 changing=0.4 chaque=0.2 characters=0.1 charge=-0.6 chart=0.2 che=0
check+that=-0.4 check+the=0.6 check=0 checkbox=-1.5 checker=0.9 checking=0.1 checkout=-0.5 checks=0.9
cherry=-0.2 chiedere=0.4 chạy=0.4 ci=1.2 circumstances=0.1 class=0.4 classes=1.2 clean+up=0.1 clean=0.1
cleaned=-0.1 cleaner=0.1 cleanup=-0.1 clear=0.6 clearer=-0.1 clearing=-0.1 clever=0.5 cli=1.4 click=-0.4
client=1 clients=0.2 clippy=0 clock=0 close=-0.4 closes=-0.2 cloud=0.2 cluster=0 co=0.3 coating=0.2 code+,=0.5
code+?=0.6 code+and=0.4 code+comments=0.2 code+for=-0.8 code=3.7 codebase=1.7 codice=-0.3 collapsible=-0.2
collected=-0.3 collection=0.5 colocar=0.3 colonna=-0.3 colonne=-0.3 color=-0.5 colour=-0.4 colours=0.7
column=-0.7 columns=0.4 com=-0.7 combine=-0.4 come+from=1.6 come=1.6 comes=-0.1 comillas=0.1 command=-0.4
commandes=-0.3 commands=0.2 comment=-1.1 commentaires=0.4 commented=0.2 comments+in=0 comments+that=0.7
comments=3.1 commit+?=-0.1 commit+as=0.5 commit+hook=-0.1 commit+message=-0.3 commit+messages=1.2
commit+that=0.2 commit+the=-0.3 commit+this=-0.2 commit=2.5 commitar=0.5 commitem=0.5 commits=1.6
committe=-0.2 committed=1.3 committest=0.6 committing+,=1.1 committing=1.6 como=0.1 company=0.3 compare=-0.1
compatibility=0.7 compatible=1.5 compiler=0.2 compiles=-0.4 complains=0.4 completion=-0.2 complicated=-0.1
compliment=0.1 component=1.1 components=2.2 compose=0 composition=0.3 con=-0.2 concatenation=0.2 concise=1.5
conda=0.1 condition=0 config+file=-0.5 config=0.9 configs=0 configurable=0 configuratie=0.1
confirmation+before=-0.1 confirmation=-0.4 conflicts=-0.1 conftest=0.1 connection=-0.1 consider=-0.3
consistency=0.3 consistent+and=0.9 consistent=1 console+log=0.6 console=0.3 const=0.6 constant=-0.2
constants=0.4 constraint=0 constructor=-0.3 constructors=0 contain+the=-0.5 contain=-0.4 container=-0.6
containers=-0.4 contains=-0.4 context=-0.4 continua=-0.2 continue=-2.3 contracts=0.9 controller=0.5
controllers=1.5 convention=2.1 conventions=1.6 convert=-0.2 copies=-0.1 copy=-0.3 core=0.6 corpus=0.2
correctly=-0.1 correo=-0.7 corriger=-0.1 corrigir=-0.1 cors=0 cosa=-0.2 cost=0.3 could+you=0.9 could=0
count=-0.5 counter=-0.6 country=-0.1 courtes=0 cover=1.4 covered=0 crashes=-1.2 crear=0.2 create+a=-0.1
create=-0.4 created=0.6 creating+new=0.8 creating=1 credenciales=0.4 crie=-0.3 criteria=-0.5 cron=-0.1 css=2
csv=-0.9 curl=-0.1 currency=-0.7 current=0.4 currently=0 curtas=0 custom=0.4 customer=0 customers=-1.4
cut+the=-0.5 cut=0.7 czy=-0.1 cáo=-0.3 da=-0.8 dajouter=0.4 dala=0.3 dalam=0 dann=-0.2 dans+le=-0.4 dans=0.3
daqui=0.2 dark=-0.2 darker=-0.7 das=-0.5 dash=0 dashboard=-0.4 dashes=0 dass=0.4 dat=-0.3 data=0.6 database=1
dataclasses=0.4 date=-0.6 datei=-0.6 dates=0.2 dayjs=0.5 days=-0.5 db=0.4 de+agora=0.1 de+ahora=0.3 de=2.5
dead=0.5 deadline=-0.2 deben=0.4 debug+output=0.5 debug=0.4 debugging=-0.4 decide=-1.4 decided=0 decisions=0.5
declared=-0.2 default+exports=0.6 default=0.7 defaults=-0.1 defensive=0.1 deja=0.2 delete+it=-0.7
delete+the=0.8 delete=0.4 deleted=-1.2 deletes=-0.3 deleting=-0.1 deliberately=0.1 demo=0 den=0 denied=-0.4
denk=0.4 depend+on=0.4 depend=0.4 dependencies=1.3 dependency=-0.1 deploy+from=0.9 deploy+with=0.7 deploy=0.5
deployed=0.2 deprecated+,=-0.4 deprecated=-0.3 der=-0.8 dereferences=0 des=0.2 desconto=-0.3 describe+the=0.4
describe=0.5 describes=0 description=-0.2 descriptions=0.5 descriptive=0 design=0.2 designer=0.3 det=-0.4
detailed=0.5 details=0.7 deutsch=0 dev=-0.4 develop+and=-0.3 develop=-0.2 developer=0.3 development=1 di=0.2
dialog=-0.7 dicts=0.4 did+you=-0.8 did=0.3 didnt+ask=0.2 didnt=0.6 die=-0.4 diesem=0 dieser=-0.3 diff=-0.4
differ=0.2 difference=-0.1 different=-0.5 dije=0.1 dipendenze=0.4 dir=0.6 direct=0.8 directly=1.2
directory=-0.7 direkt=0.2 disable=0 disabled=-0.1 disagree=0.1 discount=-0.2 discounts=-0.1 display=-0.1
dist=0.3 django=-0.1 do+?=-0.2 do+i=0.5 do+it=-0.5 do+not=-0.2 do+that=-0.9 do+the=-0.7 do+we=-0.9 do+you=1
do=0.2 doc=0.9 docker=-0.9 dockerfile=0.3 docs+for=-0.6 docs+in=0.8 docs+should=0.6 docs=2.7 docstrings=0.2
document=-0.3 documentación=0.2 documentation=-0.1 documented=0.4 dodaj=-0.3 does+it=0.2 does+not=-0.3
does+the=-0.7 does+this=-0.3 does=-0.5 doesnt+work=-1.6 doesnt=-1.4 doing=1 doit=0 dollars=-0.3 dom=0.6
domain=0.4 done=0.2 dont+add=0.5 dont+commit=-2.2 dont+do=-0.8 dont+ever=0.5 dont+forget=-1 dont+have=-0.8
dont+just=0.8 dont+know=-0.3 dont+leave=0.6 dont+like=0.6 dont+need=-0.2 dont+put=0.3 dont+see=-0.6
dont+start=0.5 dont+think=-0.5 dont+use=-0.3 dont+want=-0.1 dont+write=1.1 dont=1.2 dora+in=0.1 dora=0.1
dot=0.1 double=-0.1 doubles=-0.2 doubt=0.7 down=0.4 download=-0.5 downloads=-0.2 doğrudan=0.3 draft=-0.5
drafts=0.4 dran=0.4 driven=0.3 drop+the=-0.1 drop=-0.1 dropdown=-0.7 dropped=-0.4 dropping=0 dry=-0.3 du=0.6
due=0 duplicate=0.2 duplicated=-0.1 duplicates=-0.6 duplication=0.3 during=-0.2 dutch=0 duzen=0.3 działa=-0.6
dá=-0.7 désormais+,=0 désormais=0 dê=0 dùng=0 düzeltebilir=-0.1 e2e=0.3 e=0.1 each=1.2 earlier=-1.5 early=-0.2
edge+cases=-0.4 edge=-0.4 edit+,=0.3 edit+the=0.2 edit=1.5 editar=-0.3 edited=1.2 editing=0.5 editor=-0.1
een=-0.3 eine=-0.6 einen=-0.5 einzubauen=0.3 either=0.4 ekle=-0.3 el=-0.8 else=-0.9 em=0.4 email+,=-0.3
email=-1.4 emails=0.2 emojis=0.6 empty+list=-0.3 empty=-1.6 emulator=0.3 en=1.1 end+up=-0.7 end=-1.1
endpoint=-0.1 endpoints=0.8 engineer=0.2 englisch=1 english=0.3 enough=-0.7 ensure=-0.2 entirely=0.7
entry=-0.2 enums=0.1 env+files=0.4 env=0 envelope=0.1 envio=-0.7 environment=0.4 erklär=-0.3 erreur=-0.2
erro=-0.1 error+handling=-0.1 error+message=-0.3 error+messages=1 error+path=-0.1 error+responses=0.5
error=-3.5 errors+are=0 errors+in=-1 errors+to=-0.4 errors=1.1 erst=0.6 es2019=0.3 escape=-0.2 escaped=0.3
escribe=0.1 eslint=-0.5 español=0.1 esquema=0.5 essa=-0.1 essays=0.3 est=0.3 este=0 estilos=0.1 estimates=0.2
et=0 etwas=-0.3 eu=-0.7 even+if=0.4 even=0.3 event=-0.6 ever=1.7 every+commit=0.2 every+time=0.2 every=0
everyone=-0.3 everything+in=0.6 everything=1.8 everywhere+,=0.4 everywhere=0.3 exact=0.1 exactly=0.7
example=-0.9 examples=-0.6 except+the=-1.2 except=-0.2 exceptions=0.8 excludes=-0.1 exist=-0.5 existing=0.3
exists=-0.2 exit=-1.3 expect=0.8 expected=-0.1 expired=-0.3 expires=0 explain+why=-0.4 explain=1.5
explaining=0.9 explanations=0.7 explanatory=0.4 explica=-0.1 explicit=0.4 explique=-0.3 explícame=-0.1
export=-1.4 exported=0.3 exporter=-0.3 exporteren=-0.3 exportieren=-0.2 exports+,=-0.5 exports=1.3 expose=0.6
extend=-0.1 extra=-0.2 extract=-0.1 extracting=0 faalt=-0.2 facing=0.5 factory=-0.5 fail=0.7 failed=-0.6
failing+test=0.6 failing=0.6 fails=-0.6 fair=-0.2 fais=0 fait=-0.3 fake=-0.5 fakes=0.1 fall+back=-0.2
fall=-0.2 falla=-0.1 fallback=-0.1 fallbacks=0.8 fallisce=-0.4 false=-0.5 fan=0.5 far=0.2 faster=-0.5
fatal=-0.5 faut=-0.1 favicon=-0.1 favore=-0.3 fazer=-0.5 feat=0.2 feature+flag=0.4 feature=0.6 features=0.3
fecha=-1 feel=0.2 feels=-0.1 fehl=-0.5 fehler=-0.2 fehlermeldung=-0.3 felet=-0.1 fetch=1.1 few=0 fewer=0.1
fichiers=0.7 field=-1.1 fields=-0.2 file+,=0.6 file+is=-0.2 file+names=1.2 file=0.6 filenames=0.3 files+?=0.5
files+are=0.8 files+i=-0.2 files+to=-0.1 files+under=0.6 files+you=-0.7 files=3.2 fill=0.4 filter=-0.6
filters=-0.1 filtro=-0.2 finally=-0.3 find+the=0.4 find=-0.6 finds=-0.1 fine=-0.2 finish=0.5 finished=-0.3
finishes=-0.8 finishing=0.1 fire=-0.2 firefox=-0.3 first+,=0.5 first+and=-0.5 first=0.1 fix+it=0.5
fix+the=-0.7 fix=0 fixa=-0.1 fixed=-0.6 fixtures=-0.1 flag=-0.7 flags=0.3 flake8=0.1 flaky=0.1 flat=0.5
flatter=0.1 flight=-0.1 floats=0 flow=-0.9 flushed=-0.1 fns=0 focused=-0.4 folder+,=0.3 folder+is=0.6 folder=1
follow+that=0.5 follow+the=1 follow=3.5 following=-0.2 fonction=-0.3 fonctions=0.5 font=-0.3 footer=-1.9
for+a=-0.4 for+all=1.3 for+anything=1 for+confirmation=-0.3 for+every=0 for+everything=0.1 for+it=-0.1
for+now=-0.4 for+security=0 for+that=-0.2 for+the=-2.9 for+this=-1.7 for=1.5 force=0.1 forever=-0.3
forget+to=0.5 forget=-0.5 forgetting=0.2 forgot=-0.2 form=0 format+the=0.1 format=0.7 formats=0.6 formatter=1
formatting=0 formularza=-0.3 forty=0 forward=0 found=-0.9 four=0.1 fourteen=-0.4 framework=0.3 français=0.1
free+of=1.3 free=1.4 freezes=-0.4 french=0 frente=0.2 friday=-0.2 from+a=0.6 from+here=0.1 from+now=1.5
from+the=-1.6 from=1.6 front=-0.1 frontend=0.2 frozen=0 full=-0.6 funciona=-0.1 funcionar=-0.6 funcionou=-0.2
function+as=-0.5 function=-1.4 functional=0.2 functions+in=-0.6 functions+over=1 functions=1.6 funktion=-0.2
funktioniert=-0.7 funziona=-0.2 função=-0.3 funções=0 future+,=0.9 future=1.2 fuzz=0.2 fyi=0.5 füge=-0.2
für+die=-0.1 für=-0.1 g=0.1 gagal=-0.3 gamla=0.6 gateway=-0.3 gebruik=0.1 gebruiken=0.1 geen=0.1 geladen=-0.1
geliyor=-0.4 gen=0.3 general=0.7 generally=0.3 generate=-0.5 generated+code=-0.1 generated=0.1 generator=0
generic=0.2 gente=0.1 german=0 gesagt=0.2 get+a=-0.6 get+rid=0.1 get=1.4 gets+a=0.7 gets=1.4 getting+a=-0.9
getting=-2.3 gettotal=-0.3 geändert=0.4 gh=1.4 git+add=0.3 git=0.5 github=0.6 give+me=-0.3 give=-0.2 given=1.3
gives=-0.4 giúp=-0.3 giờ=0.1 global=0.2 go+through=1.3 go+with=-0.9 go=1 goal=-0.7 goes=1.6 going+forward=0
going=-0.5 gone=-0.3 good+,=1.8 good=-0.2 got+a=-0.9 got=-1.3 gpl=0.8 grab=-0.3 gradle=0.2 graphql=-0.2
great=-0.6 green=-1 grep=0 grid=0.3 grouped=-0.7 größer=-0.3 guardar=-1 guess=0.3 guessing=0.1 guide=-0.7
générés=0.7 gönderme=0.3 habe=0.2 habit=1.3 hace=-0.1 hacemos=0.2 had=-0.3 hala=-0.4 halaman=-0.3 half=-0.4
hand=0.6 handle+the=-0.7 handle=-1.2 handler=-1.2 handlers=0.8 handles=1.7 handling=-0.2 hang=0 hangs=-0.6
happen=-0.6 happening=0.2 happens=-1.4 happy=-0.1 hard=-0.1 hardcode=0.9 harder=-0.4 has+a=-0.1 has+no=-0.6
has+to=0.3 has=-0.1 hash=-0.2 hatayı=-0.1 hate=0.3 have+a=-0.3 have+the=-1.2 have+to=1.4 have=0.5 havent=0.3
having=1.5 hayır=0 haz=-0.6 hazlo=-0.6 header+,=-0.5 header=-0.3 heading=-0.1 health=0 heap=-0.4 heard=-0.5
helm=0.4 help=-0.5 helper=0.1 helpers+in=0.4 helpers=0 her+zaman=0.1 her=0.1 here+,=-0.7 here+?=-0.5
here+and=-0.5 here+on=0.1 here=-2.3 heres=-0.4 het=-0.7 hidden=-0.2 hide=-0.2 hides=-0.2 hier=-0.2
hints+to=-0.2 hints=0.2 hinzu=-0.2 histories=-0.5 history=0 hit=-0.7 hmm+,=-0.4 hmm=-0.8 hold=-0.6 home=-0.1
honest=0 hook=-0.3 hooks=0.8 host=0.3 hotfix=-0.2 hour=-0.3 house=0.8 how+do=0 how+does=-0.3 how+it=-0.4
how+many=0.5 how+the=-0.3 how=-1.3 however=-0.5 html=0.4 http=0.5 https=-0.4 httpx=0 hundreds=0 háblame=1.2
hãy=0 här=0.2 hör=0.3 i+already=0.3 i+always=0.3 i+ask=0.2 i+click=-0.4 i+didnt=-0.1 i+dont=-1.7 i+have=0.2
i+keep=0.1 i+like=1.2 i+meant=-0.1 i+need=-0.2 i+never=-0.3 i+prefer=0.5 i+run=-0.2 i+said=0.6 i+see=-0.4
i+think=0.6 i+told=0.1 i+use=0.2 i+want=0.9 i+was=-0.1 i+would=-0.2 i18n=0 i=0 ical=-0.5 ich=0 ici=0 icon=-0.5
icons=-0.3 id+like=-0.1 id+prefer=0 id+rather=0.5 id=0.5 idea=-0.6 ideally=0.7 idempotent=0.6 identical=-0.1
identifiers=0.2 ids+are=1.3 ids=1.3 if+any=-0.5 if+i=-0.1 if+the=-0.1 if+you=0.3 if=0 ignore+the=0 ignore=0.1
ignored=-0.1 il+faut=-0.1 il=-0.8 ill=-0.3 im+a=0.3 im+not=0.5 im=1.4 image=-1.2 immer=-0.5 immutable=0.5
imperative=0.5 implement=-1.3 implementation+details=0.5 implementation=-0.4 implementations=0 import+from=0.9
import=0.1 important=1.7 imported=-0.1 importer=-0.4 imports=1 in+a=1.3 in+code=0.7 in+de=0.1 in+docs=0.4
in+english=0.3 in+future=0.1 in+general=0 in+memory=0.2 in+mind=-0.5 in+poi=0.1 in+python=0.4 in+tests=0.1
in+that=-1.8 in+the=0.2 in+their=-0.2 in+this=1 in+two=-0.2 in+your=0.3 in=3 include+the=0 include=0.1
including=-0.1 inconsistent=-0.1 indentation=0.7 independent=-0.4 index=-0.7 indonesia=0 inglés=0.1 inglês=0.1
inheritance=0.4 ini=-0.3 injection=0.1 inline=-0.2 inloggen=-0.7 input=0.1 inside+the=0.3 inside=0.3
install=-0.7 installed=0.3 installer=-0.7 instead+of=-0.7 instead=-1.7 integration+tests=0.6 integration=0.6
interface=-0.2 interfaces=1.5 internal=1.3 internally=0 internals=0.2 into+the=-0.4 into+their=-0.1
into+two=-0.1 into=-1.2 intro=-0.1 introduced=0 invalidated=-0.1 invece=0.1 investigate=-0.4 invoice=-0.5
invoices=-0.2 io=0.2 ir=0.4 is+a=1.3 is+down=-0.6 is+empty=-0.1 is+flaky=0.1 is+in=-0.9 is+it=-1.7
is+missing=-0.6 is+never=-0.8 is+no=0.6 is+not=-2.1 is+off=1 is+only=-0.3 is+running=-0.5 is+that=1.2
is+the=1.5 is+there=0.5 is+to=0.9 is+wrong=-0.3 is=1 isnt=-0.1 iso=0.3 issue=1.1 it+,=1 it+?=-0.8 it+a=2
it+again=0.7 it+always=-0.6 it+and=-0.1 it+as=-0.5 it+be=-0.2 it+fails=-0.1 it+in=-0.4 it+is=0.9 it+looks=-0.3
it+needs=0 it+out=-0.8 it+should=-1.1 it+to=0.4 it+up=-0.8 it+was=-0.3 it+works=-0.1 it=-2.3 italiano=0
item=-0.8 items=-0.1 its+better=0.2 its+own=-0.1 its=2.3 ive+been=0 ive=0 i̇ngilizce=0.1 ja=-0.4 jag=-0.6
jai=-0.2 jalankan=0.3 jamais=0.1 jangan=0 japanese=0 jargon=0.1 javascript=0.1 jawab=0 je=0.1 jede=0 jest=-0.4
jetzt=0.1 job=-0.3 jobs=0 join=-0.3 jquery=0 json=0.7 just+to=0.4 just+use=-0.5 just=0.2 já=0.3 kan=-0.1
kannst=0.1 kebab+case=1.2 kebab=1.2 keep+both=-1.8 keep+in=-0.5 keep+it=-0.7 keep+the=0.7 keep=5.4 keeps=1.1
keine=0.2 kenapa=-0.3 kept=0.1 key=-0.4 keys=0 keyword=0.8 khi=0.1 kijken=-0.2 kind=0.5 kiểm=0.4 klasse=-0.3
knop=-0.3 know+,=0.4 know=0.5 kommentare=0.2 korean=0 kotlin=0 kraschar=-0.6 kubernetes=-0.1 kullanıyoruz=0
kun=-0.2 künftig=0.2 kürzere=0 la=0.5 label=-0.2 lack=-0.1 lance=-0.2 lancer=0.2 landing=0 language=0.8
large=-0.4 larger=-0.2 las=0.1 lassen=0.6 last+month=-0.1 last+week=-0.4 last=-0.8 late=0 lately=-0.3
later=-0.1 latest=-0.3 laufen=0.6 lautre=-0.7 layer=1.9 layout=0.5 layouts=0.3 le=-1.4 lead=0 leak=-0.1
leap=-0.1 leave+it=-0.3 leave+the=1.5 leave=2.6 leeg=-0.7 left=-0.4 legacy=1.6 lembre=0.3 les=1.3 less=0.2
let=-0.5 lets+do=-0.6 lets+keep=-0.2 lets+make=1.1 lets+not=-0.2 lets+stick=1.1 lets+use=-1 lets+write=-0.1
lets=-0.7 letter=1.1 letters=-0.3 level=0.5 lgtm=-0.7 libraries=-0.5 library=0.4 licence=1.5 like+having=1
like+that=0.1 like+the=-1.4 like+to=-0.6 like=2.8 limit=-0.4 limited=-0.3 limits=1.8 line=-0.5 liners=0.5
lines=0.6 link=-0.3 lint+errors=-0.1 lint=0.4 linter+and=-0.3 linter+complains=0.4 linter=0.9 list+is=-0.1
list+of=-0.2 list=-2.1 listens=1 little=0 live=1.5 llega=-0.7 load=-0.2 loadconfig=0 loader=-0.1 loading=-0.7
loads=-0.1 local+time=0 local=0 locale=-0.1 locales=0.6 locally=0.3 lock=-0.4 lockfile=0.1 lodash=0 log+in=0.3
log=-0.6 logged=-1.9 logger=0.5 logging=0.5 logi=-0.6 logic+in=0.6 logic=0.5 logical=0.4 login+?=-0.3
login+page=-0.2 login=-1.5 loglara=-0.4 logo=-0.6 logs=-0.4 long=0.5 longer=0.1 look+at=-0.6 look=-1.3
looks+good=0.5 looks+like=-0.1 looks=0 lookup=-0.1 loop=0 loops=-0.1 los=0.1 lose=-0.4 lost=-0.1 lot+of=-0.5
lot=-0.5 loudly=0.3 lowercase=0.5 luôn=0.1 línea=0.1 lỗi=-0.6 lời=0 mach=-0.4 machen=-0.3 machine=-0.2
machines=0.2 made=-0.1 magic=1.6 mai=0.7 main=1.4 maintenant=0.1 major=0.2 make+a=1.4 make+it=1.6
make+sure=1.8 make+the=-1.5 make=3.4 makefile=0.6 makes=-0.4 making=0.4 mal=-0.5 malformed=-0.1 man=0.8
manager=0.2 mangles=0 manual=0.1 manually=0.9 many=0.5 maps=0.6 marche=-0.2 mark=-0.1 markdown=0.1 marked=-1.2
marketing=0.8 match+the=-0.8 match=-1.5 matching=-0.1 math=-0.1 maven=0.1 may=-0.8 maybe=-0.1 mb=-0.3 me+,=0.1
me+a=-1.1 me+in=0 me+the=0.2 me+what=-0.6 me+which=0 me=-0.6 mean=-0.3 means=0.8 meant+the=-0.1 meant=-0.1
medical=0.4 megabyte=0.2 members=0.6 memory=-0.5 menghapus=-0.4 mention=0.1 mentioned=0.5 mentions=-0.1
merge=0.4 merged=0.5 merging=0.9 merk=0.3 mesajlarını=0.1 mesmo=-0.2 message=-1.2 messages+short=0.3
messages+should=1 messages+to=0.3 messages=1.6 method=0.2 methods=1 mich=0.3 midnight=0 migrate=-1.2
migration+that=0.6 migration=0.4 migrationen=0.4 migrations=1.2 migração=0.3 migreringar=0.6 milliseconds=-0.1
mind=-2.7 minimum=0.6 minute=-1.7 minutes=-0.2 mir=-0.3 misin=-0.1 misleading=-0.1 misread=-0.6 missed=-1
missing+,=-0.1 missing=-1.1 mistake=-0.6 mit=0 mobile=-0.8 mock=0.2 mocks+in=0.1 mocks=0.3 modal=-2.1
mode=-0.1 model=0.3 models=0.5 modifica=0.2 modificare=0.7 modifie=0.7 modified=-1.2 modify=0.1 module=0.8
modules=0.7 moi=-0.2 moment=0.2 mondays=-0.2 money=0.3 month=-0.1 monthly=-0.2 more=-2.1 most=-0.1 mostly=-0.1
move+the=-0.2 move=-0.7 moved=0.1 moves=0.8 możesz=-0.1 much=0.1 mulai+sekarang=0 mulai=0 multi=-0.4
must+be=-1.1 must+never=0.5 must+not=1.2 must=0.7 my+changes=-0.7 my+name=0.7 my=-1.8 más=0 método=-0.1
một=-0.3 na=-0.8 nach=-0.5 nachrichten=1 nachträglich=0.4 nadal=-0.6 name+is=0.6 name=-0.2 named+exports=1.1
named=1.1 names=3.4 naming=1.4 naprawić=-0.1 narrate=0.6 nas=0.1 native=0.3 ne=-0.1 necesito=-0.3 neden=-0.4
nederlands=0 nee=0.1 need+a=-0.3 need+both=-0.2 need+the=1.6 need+this=-0.4 need+to=0.6 need=0 needed+?=-0.4
needed=-0.4 needs+a=0.3 needs+to=-0.1 needs=2.1 neighbouring=0.7 nein+,=-0.5 nein=-0.5 nella=-0.1 neste=0
nested=0.2 network=-0.4 neue=-0.2 never+add=0.5 never+be=0.4 never+call=-0.1 never+change=0.7 never+commit=0.2
never+end=0.2 never+got=-1.2 never+have=0 never+import=0.9 never+mind=-3.3 never+return=0.4 never+run=0.5
never+talk=0.6 never+touch=0.9 never+use=0.6 never+want=0.8 never=0.6 new+code=-0.1 new+components=0.4
new+endpoint=-0.2 new+one=0.2 new+package=0 new+page=-0.9 new+to=0.6 new=1.4 newer=-0.1 newest=-0.7
next+time=0.1 next=-0.4 nhập=-0.3 nice=-0.1 nicht=-0.7 nie=0.1 niemals=0.2 niet=-0.3 nigdy=0.3 night=-0.4
nil=0 nimm=-0.5 nit=-0.1 no+,=-4.1 no+exceptions=0.4 no+need=1.2 no+new=0.4 no+tests=-0.3 no+use=0.1 no=2.7
nobody=0.5 noch=-0.9 node=0.2 nog=-0.3 noise=0.8 nomes=0.1 non+,=-0.7 non=0.2 nooit=0 noor=0.3 nope+,=-0.1
nope=-0.6 normally=1.1 not+a=0.7 not+add=0.2 not+be=0.9 not+set=-0.5 not+sure=-1.3 not+the=0.6 not+to=1.9
not+use=0.4 not+what=-0.1 not=4 note+that=1 note=1.8 notes=0 nothing=0.6 noticed=-0.1 now+on=1.5 now=-1.1
npm=-0.7 nu=0 null=0 nullable=-0.4 nulls=-0.2 number=0.7 numbers+in=0.5 numbers=0 numéro=-0.3 nunca=-0.7 nur=0
này=-0.3 não=-0.2 när=-0.6 nút=-0.3 nữa=0 o=-1.5 objects=0.4 occurrence=-0.4 occurs=-0.3 od+teraz=0 od=0
odpowiadaj=0 of+a=-0.4 of+changes=-0.1 of+node=0.1 of+reading=0.3 of+the=1.3 of+this=-0.2 of=0.5 off=1.8
offline=0 ogni=0.2 oh=-0.2 ok=-0.4 old+name=-0.3 old=-1.5 om=-0.3 on+?=-0.4 on+every=-0.1 on+port=0.2
on+startup=-0.2 on+the=-2.7 on+use=0 on=-0.2 onboarding=-0.3 once=-0.4 one+?=0.2 one+and=-0.2 one=1.2 ones=0
only+ever=0.4 only+show=-0.4 only+support=0.1 only+the=-0.5 only+use=0.4 only=1.3 onto=-0.2 opaque=1
open+a=-0.6 open+the=-0.4 open=-0.8 openapi=0.4 opened=0 opens=-0.7 option=0 optional=-0.5 options=0.2
or+only=-0.5 or=1.7 order=-1.7 orders=-0.2 orderservice=-0.2 orm=0.1 orms=0.5 os=0.8 other=-0.6 otherwise=0
otro=-0.5 oui=-0.6 our+own=-0.6 our=3.1 out+of=0.2 out=-1.8 outage=-0.1 output=0 outside=1.9 over=1.9
overlaps=-0.4 overly=-0.1 overwrite=0.3 overwrites=-0.1 own=0.6 package+,=0.5 package=1.7 packages=0.4
padding=-0.2 paden=0.1 page+?=0.8 page=-3.2 pager=-0.2 pages=0.9 pagina=-0.7 pagination=0 pakai=0
panicking=-0.1 panier=-0.1 para=-0.8 paragraph=-0.1 paragraphs=0.1 parameter=-0.7 parameters=0.6 pare=0.3
parse=-0.2 parser=-0.1 parsing=-0.7 part=-0.9 partagée=0.3 parte=-0.1 partial=-0.3 partir+de=0.3 partir=0.3
partout=0.4 party=0.9 pas=0.5 pass=-0.6 passa=0.2 passed=0.2 passes=0.2 passiert=-0.3 passing=-0.1
password=-0.2 past=-0.6 paste=-0.1 path=0 pathlib=0.6 paths=-0.4 pattern=0.3 patterns=0.9 paying=-0.3
payload=-0.2 payment=0.5 payments=-0.4 pdf=-0.1 pedido=-0.2 pedí=0.2 peer=-0.6 people=-0.1 per+file=2 per=2.8
perbaiki=-0.3 perfect=-0.2 perhaps=-0.1 period=0.5 permission=-0.4 permissions=-0.6 person=1.1 personal=0.1
peux=-0.1 phone=-1.2 pick=-1.7 picks=-0.1 pin=0.1 pip+,=0.1 pip=0.7 piped=-0.1 pipeline=-0.1 place=0.6
placeholder=-0.1 places=-0.3 plain=0.9 plan=-1.1 plans=0.4 pleasantries=0.3 please+,=0 please+always=0.5
please+dont=1.4 please+never=0.3 please+remember=0.5 please+run=0.2 please=3.2 plików=0.3 plugin=-0.3 plus=0.9
pnpm=1 po=0 pode=-0.6 podman=0.1 poetry=0.2 poi=0.1 point=-0.4 pointer=-0.2 points=-0.1 pole=-0.3 policy=0.3
polite=0.3 polling=-0.1 polsku=0 polyfill=0 por=-0.3 port=-0.7 portuguese=0 português=0 position=-0.3
posix=1.5 possible=0.6 postgres=0.3 postman=0.5 potential=-0.1 pour=-0.3 pourquoi=-0.7 pr+,=0.2 pr+?=0.6
pr+descriptions=0.5 pr=2.7 pra=0.2 practice+to=0.4 practice=0.4 pre+commit=0.3 pre=0.3 precisa=0.3
prefer+a=-2.6 prefer+detailed=0.5 prefer+short=0.4 prefer+that=0 prefer+the=-0.9 prefer=1.6 prefiro=0
prefix=0.1 press=-0.1 prettier=-0.7 preview=-0.4 previous=0 price=-0.6 prices=0.3 pricing=-0.5 primero=0.1
principle=1.1 print=0 printed=-0.2 println=0.7 prints=-0.3 private=0.2 priya=0 probably=-0.3 problem=-0.1
problema=-0.2 problems=-0.1 procedi=-0.5 process=-0.1 prod=0.1 product=0.7 production=-0.6 productos=-0.3
products=0 profile=0.6 programming=0.1 project=1.3 projects=-0.1 projede=0 projekcie=0.1 projekt=0
projektet=0.2 projet=0.7 projeto=0 promise=0.2 properly=0.2 proposing=0.2 protected=1.3 proto+files=0.9
proto=0.9 protocol=0.9 provider=0.4 providers=-0.1 proxy=-0.1 proyecto=0.1 proyek=0 prs=1.2 pruebas=0.1
prune=-0.4 przed=0.5 przy=-0.6 préfère=0.5 public+api=0.5 public+function=0.1 public=2.2 publickey=-0.4
publish=-0.1 puedes=-0.1 pull+request=-0.1 pull=-0.6 puoi=-0.1 pure=0.2 pures=0.5 push=1.6 pushed=-0.1
pushen=0.2 pushing=0.1 put+it=-0.1 put+the=-0.7 put=0.7 putting=0.7 py=0.3 pytest=-0.2 python3=0.3 python=0.8
página=-0.3 på=-0.1 quand=-0.2 quando=-0.7 que+no=0.5 que=1.4 queries=-0.2 query+for=-0.3 query=-1.4
question=0.2 questo=-0.3 queue+for=0.3 queue=-0.2 qui=0.1 quit=0 quite=-0.4 quotes=1.2 qué=-0.2 race=0 ran=0.3
rascunho=0.2 rate=-0.6 rather+than=1.1 rather=2 raw+sql=0.9 raw=1.6 reach=0 reached=-1.6 react=-0.3
read+the=-0.6 read=-1 reader=0.4 reading+the=0.3 reading=0.3 readme=0.3 reads=-0.2 real=0 really=0.4
reason=-0.1 reasoning=0.9 reasons=0.1 rebase=0.3 rebased=-0.5 rebuild=0 recapping=0.4 receipt=-0.6
receive=-0.6 recette=0.3 recommend=0.2 record=-0.2 records=-1 recuerda=0.2 red=0.1 redirect=0 redis=-0.5
reduce=-0.1 reducer=-0.1 redux=0.1 refactor+the=-0.3 refactor=-0.9 refactors=0.9 reference=0.1 reflect=-0.1
reformatting=0 refresh+the=-0.2 refresh=-0.2 refreshed=-0.1 refunds=-0.3 refusing=-0.5 regarde=-0.7
regenera=0.5 regenerate+the=0.3 regenerate=0.3 regenerated=-0.3 regex=-0.3 regression=1.1 rejected=-0.4
relatieve=0.1 relative=-0.6 release+branch=0.4 release+job=1.4 release=1 released=0.1 releases=0.7
reloads=-0.4 remaining=-0.1 remember+,=-0.6 remember+:=1.6 remember+that=1.1 remember+to=-0.5 remember+we=-0.2
remember=0.3 remind=-0.1 remove+that=-0.3 remove+the=-0.4 remove=-0.9 rename+the=-0.4 rename=-0.6 renamed=-0.2
render=-1 repeat=0.3 replace+the=-0.7 replace=-1.1 replica=0 replies=0.3 reply+to=0 reply+with=0.2 reply=-0.7
repo+,=-0.3 repo=1.7 report=-1 reported=-0.6 reporting=-0.2 reports=-0.4 repositorio=0.4 repository=1.1
reproduce=-0.1 reproduces=0.6 request+bodies=0.5 request+id=0.2 request=0.2 requests=-0.5 requirement=0.3
requirements=0.1 rerun=0.7 research=-0.5 reset=-0.5 resolve=-0.1 resolved=-0.7 resolves=-0.2 respond+with=0.1
respond=0.4 responda=0 responde=0 response=-0.2 responses=1.2 responsibility=0.7 respostas=0 respóndeme=0.1
rest=-0.1 restart+the=0.6 restart=0 restarted=0 restarts=-0.4 result=0.3 results=-0.2 retiens=0.3 retries=0.4
retry=-0.9 return+an=-0.2 return+null=0.5 return+the=-0.2 return=0.2 returned=0.3 returning=-0.1 returns=-0.4
reuse+the=-0.2 reuse=0 reversible=0 revert=0.4 reverted=-0.1 review+comments=-0.1 review+the=-0.8 review=-0.8
reviewed=0 reviewer=0 reviewers=-0.3 reviewing=-0.2 revisar=-0.1 revisión=0.2 rewrite=0 rg=0 ricerca=-0.1
ricorda=0.2 rid+of=0.1 rid=0.1 right=-1.2 rispondimi=0 rode=0.5 rodeos=1.2 root=0.7 rotate=-1.2 rounding=-0.7
route=0.5 row+has=-0.6 row=-1 rows+are=-0.3 rows=-0.4 ruff=0.1 rule+to=0.5 rule=3.4 rules=-0.1 run+the=2.1
run+this=-0.7 run=1.1 runner=0.4 running+the=0.7 running=-1.3 runs+the=-0.1 runs=-0.7 rust=0.3 réponds=0.1
réponses=0 saat=-0.3 safari=-0.2 safe=-0.7 safer=0.3 said=0.9 sam=1.3 same+bug=-0.1 same+commit=2.1
same+error=-0.9 same+for=-0.3 same=-0.6 sandbox=1 sanitise=0.3 sao=-0.3 save=-1.8 saved=-0.1 say+it=0.4 say=2
sayfa=-0.4 saying=1.1 says=-0.1 scan=-0.1 schau=-0.5 schedule=-0.2 scheduler=-0.1 schema+,=-0.2 schema=-0.5
schlägt=-0.5 schon=0.2 schreib=-0.2 schreiben=1 schrijven=0 scope=-0.4 scratch=0.4 screen=-0.8 screens=-0.2
screenshot=0.5 script=0.8 scripts=1.5 scrivi=0.1 scroll=-0.3 scrolling=-0.3 se=-0.2 search=-1.4 sebelum=0.3
second+argument=-0.1 second=-0.8 seconds=-0.1 secret=-0.2 secrets=1.1 section=0 security=0.1 see+a=0.2
see+the=-0.2 see+what=-0.1 see=-1.4 seed=-0.4 seeing=-0.2 seems=0 seen=-0.9 seite=-0.1 sekarang=0 selalu=0.1
semicolons=1.3 sempre=-0.4 semver=0.9 send+the=-0.3 send=-0.2 senior=-0.2 sensible=-0.4 senza=0.4
separate=-0.4 separately=0.6 separator=-0.3 sequential=0 server+,=0.2 server=-2.5 serveur=-0.2 service=1.3
services=1.8 session=-0.1 set+?=-0.5 set=-0.8 setting=0.1 settings+page=-0.1 settings=-0.3 setup=-0.3
several=0.3 severity=-0.1 shadowed=-0.2 shape=-0.1 share=-0.2 shared+branch=0.2 shared=2.5 shell=-0.1
shims=0.2 ship+it=0.7 ship=0.8 shipments=-0.1 shipped=0.6 shipping=-0.3 short=0.9 shorter=-0.1
should+always=0.7 should+be=-1.1 should+check=0.9 should+have=-0.5 should+move=-0.4 should+never=1
should+not=0.8 should+only=-0.3 should+print=0 should+show=-0.3 should+stay=-0.4 should+use=0.1 should+we=-0.7
should=-2.2 shouldnt+be=0.1 shouldnt=2.2 show+a=-0.1 show+me=0.1 show+the=-0.8 show=-1.5 shown=-0.4 shows=-0.8
sibling=0.5 side=0.2 sidebar=-0.2 siempre=-0.8 sign+in=-0.3 sign=0.2 signal=-0.1 signature=-0.6 signs=-0.2
signups=-0.4 sigterm=-0.1 sigue=-0.6 silence=0.2 silent=0.2 silently=0.3 sim=-0.5 similar=-0.4 simple=0.4
simpler=-0.1 simples=0.1 simplest=0.4 simplify+the=-0.4 simplify=-0.4 sin=0.8 since=-0.7 single+quotes=1.2
single=1 sistemare=-0.1 site=0.8 sites=-0.2 size=0.3 się=-0.6 skeleton=-0.1 skip+the=0.7 skip=0.5 skipped=0.1
sleep=0 slow=-0.8 slug=0 small=0.3 smaller=-0.4 smettila=0.4 snake+case=0.5 snake=0.5 snapshot+tests=0.1
snapshot=0.4 snapshots=0.6 so+add=-1.1 so+dont=0.5 so+it=-0.1 so+never=0.4 so+that=-0.2 so+the=-0.3 so=-0.4
sofort=0 some=-0.5 someone=0.4 something+is=-0.1 something=0.2 sonra=0.1 sorry=0.4 sort=-0.2 sortable=-0.2
sorted=-0.4 sounds=-0.6 source=1.4 space=0.7 spaces=0.8 spanish=0 sparar=-0.6 speak=0.3 speaker=0.3 spec=0.6
specific=0.2 spelling=0.2 spiegami=-0.3 spinner=-0.1 split+this=-0.1 split=-0.2 sprawdź=-0.6 sql=1.5 sqlite=0
squash=0 src=-0.5 stable=0.2 stack=-0.2 stage=0.1 staged=-0.2 staging=-1.3 stale=0 standard+is=1.4
standard+library=0.5 standard=1.8 standardising=0.7 starcie=-0.6 start+with=0.6 start=-0.8 started=0.2
starting=0.1 starts=-0.4 startsidan=-0.1 startup=-0.7 stash=0.3 state=0.9 statements=0.5 statt=0.1 status=-0.1
stay=2.2 stays=0 stderr=0.3 steeds=-0.3 step=0.6 steps=-0.8 stick+to=1.1 stick=2.1 still=-1.4 stop+adding=0.8
stop+putting=0.7 stop+the=-0.8 stop+using=0.2 stop=-0.8 stops=-0.2 store+the=-0.2 store=-0.1 stored=-0.1
straight=0.1 strict=0.1 strictly=0.9 string=-0.3 strings=2 stripe=-0.4 structure=-0.1 structured=0.5
structures=0.5 stuff=0.3 style=1 styles=0 styling=0 subagent=-0.4 subas=0.4 sube=-0.6 subfolder=-0.1
subject=0.1 subscribe=-0.1 success=-0.1 successo=-0.2 such=-0.3 sudo=0 suffix=2.3 sugar=0.2 suggest=-0.1
suggestion=-0.8 suite=0.3 sul=-0.4 summarise=-0.3 summary=-0.6 support=-0.9 supposed=0.9 sur=-0.6 sure+,=-1.5
sure+the=-0.1 sure+this=-0.3 sure+to=0.3 sure+you=0.4 sure=0.2 surprising=0.9 swallow=0.2 swallowed=-0.2
swap=-0.1 switch=-0.6 switched=0.7 sydney=0.3 sync+with=0 sync=0 system=0.4 sí=-0.6 sütunu=-0.3 sửa=-0.3
tab=-0.2 tabbar=0.2 tabla=-0.2 table=0.1 tableau=-0.3 tables=0.1 tabloya=-0.3 tabs=0.7 tag=-0.1 tagging=0.3
tags=0.4 tailwind=0.4 take=0.1 takes=-0.2 talk+to=0.6 talk=0.9 talked=-0.6 tambahkan=-0.4 target=0.3
targets=0.1 tarih=-0.3 task=2.5 tax=-0.1 tdd=0.3 te=-0.2 team=1.9 teams=-0.8 technical=0.3 tela=-0.1
tell+me=-0.5 tell=0.6 telling=0.1 temp=0.6 template=1 templates=-0.2 temporarily=0 ten=-0.2 tenant=0
tenants=-0.1 tend=0.1 teraz=0 terminal=0 terminology=0.2 ternaries=0.3 terraform=0.2 tes=0.3 test+account=-1.1
test+files=0.9 test+for=-0.7 test+is=-0.1 test+it=-0.4 test+that=0.5 test+with=1 test=0.3 teste=-0.3
testify=0.2 testleri=0.5 tests+,=1.1 tests+are=-1.5 tests+fail=-0.6 tests+first=0.7 tests+for=-0.6
tests+in=0.3 tests+pass=-0.4 tests+should=0.4 tests+that=0 tests+use=0.6 tests=3.5 testy=0.5 texcuser=0.1
text=0.5 than=2.1 thanks+,=-0.1 thanks=-0.8 that+,=0.1 that+again=0.1 that+and=-0.2 that+are=1 that+before=0.3
that+cant=0.7 that+case=-0.3 that+every=0.9 that+goes=0.1 that+into=-0.2 that+it=-0.1 that+library=0
that+one=-3.4 that+only=0 that+should=-0.6 that+still=-0.1 that+the=0.3 that+we=1 that+works=0.7 that+you=0.5
that=0.5 thats+not=-0.1 thats+the=0 thats+too=-0.4 thats=-1.3 the+admin=0.5 the+api=0.6 the+app=0.4
the+backend=-0.2 the+billing=-0.6 the+blue=0.2 the+bot=0.2 the+branch=-0.8 the+bucket=-0.9 the+bug=-0.7
the+build=0.5 the+button=-0.2 the+cache=-1.3 the+cart=-0.2 the+case=-0.6 the+cause=-0.2 the+change=0.3
the+changelog=0.8 the+changes=-0.4 the+chart=0.2 the+checkout=-0.5 the+checks=0.3 the+client=0.2 the+code=1.5
the+codebase=0.6 the+command=-0.9 the+comment=-0.3 the+comments=-0.4 the+commit=0.2 the+config=-0.5
the+console=-0.7 the+container=0.1 the+core=0.6 the+current=0.4 the+data=0 the+database=-0.2 the+date=-0.4
the+default=-0.6 the+design=0.2 the+dialog=-0.7 the+diff=-0.4 the+docs=0.4 the+domain=0.8 the+e2e=0.3
the+email=-0.3 the+empty=-0.5 the+end=-0.4 the+env=-0.5 the+environment=0.6 the+error=-0.9 the+errors=-0.6
the+existing=0 the+exporter=-0.3 the+failing=0.2 the+file=0.4 the+files=-0.4 the+first=-1.8 the+folder=-0.6
the+footer=-1.9 the+formatter=1 the+frontend=0.2 the+function=0.2 the+future=0 the+generated=-0.2 the+gh=1.4
the+handlers=0.6 the+header=-1 the+history=0.3 the+import=-0.8 the+importer=-0.2 the+index=-0.6
the+invoice=-0.5 the+job=-0.4 the+last=-0.3 the+latest=-0.3 the+left=-0.2 the+legacy=1.6 the+licence=1.5
the+link=-0.5 the+lint=-0.1 the+linter=0.7 the+list=-1.3 the+lockfile=0.1 the+log=-0.4 the+logger=-0.3
the+login=-0.8 the+logo=-0.6 the+logs=-1.1 the+main=1.4 the+migration=-1.4 the+mobile=-0.2 the+modal=-0.5
the+moment=-0.1 the+network=0 the+new=-3 the+next=-0.6 the+numbers=-0.6 the+old=-2.1 the+only=1.2
the+order=-0.7 the+orders=-0.2 the+other=0.1 the+output=-0.9 the+package=0.2 the+page=-1.3 the+parser=0
the+pr=0.1 the+pre=0.4 the+project=0.5 the+proto=0.9 the+public=0.1 the+query=-0.7 the+queue=-0.4 the+raw=0.1
the+readme=0.3 the+release=0.8 the+repo=1.3 the+report=-0.9 the+repository=1.1 the+request=-0.2 the+rest=-0.1
the+result=0.3 the+retry=-1 the+review=-0.4 the+same=-0.2 the+schema=-0.7 the+script=-0.2 the+search=-1.2
the+second=-0.8 the+server=-1.8 the+service=0.8 the+session=-0.1 the+settings=-0.2 the+shared=1.2
the+snapshot=0 the+spec=0.1 the+staging=0.5 the+standard=0.5 the+startup=-0.6 the+table=-0.3 the+task=1.3
the+team=1.5 the+template=1 the+test=-1.2 the+tests=-1.2 the+ticket=0.7 the+timeout=-0.4 the+token=-0.3
the+total=-0.6 the+two=-1.1 the+type=0.4 the+types=0.9 the+upgrade=-1.7 the+upload=-0.5 the+user=-0.7
the+value=-0.6 the+variable=-0.5 the+version=0.1 the+virtualenv=0.1 the+way=0.3 the+whole=0.3 the+worker=0.5
the+wrapper=0.2 the+wrong=-1 the=-4.4 their+own=1.1 their=0 them=2.5 theme=0.7 then+the=0.3 then=-0.3
there+a=0.6 there+are=-0.2 there+is=0.3 there=-0.2 theres+a=-0.2 theres=0.4 these+tests=-0.2 these+two=-0.2
these=-0.8 they=1.9 thin=0.9 thing+,=0 thing=0.1 things=1.2 think+its=1.2 think+the=-0.6 think+we=-0.4
think=0.2 thinking=0 third+party=0.9 third=1.6 this+?=-0.1 this+change=-0.2 this+codebase=0.8 this+could=-0.3
this+file=-0.4 this+function=-0.7 this+into=-0.1 this+is=1.5 this+module=-0.3 this+one=0 this+pr=-0.2
this+project=-0.1 this+query=-0.3 this+repo=0.4 this+test=-0.2 this=-3.2 those=0.4 though=0.5 thought=0.5
thoughts=-0.1 thread=-0.2 three+commits=-0.3 three=-1.1 through+the=0 through=0.8 throughout=1.4 throw=0.5
thumb=0.8 thêm=-0.3 thử=0.4 ticket=0.1 time+i=-0.8 time+in=-0.5 time+you=1.2 time=2.2 timeout=-1.3 times=-0.7
timestamp=0.2 timestamps=0.1 tipos=0.5 title=-0.8 titles=1.2 tiếng=0 to+a=0.6 to+always=0.6 to+ask=0.3
to+avoid=0.3 to+be=1 to+change=0.6 to+commit=-0.1 to+delete=0.7 to+do=-1.3 to+format=0.5 to+get=0.4
to+handle=-0.4 to+keep=1.2 to+match=-0.4 to+me=-0.2 to+never=0.6 to+reuse=0.1 to+run=1.1 to+say=1.2
to+see=-0.8 to+show=-0.4 to+stay=1 to+stop=0.3 to+support=-0.7 to+test=0 to+the=0.4 to+touch=0.5 to+update=1.1
to+use=0.5 to+write=0.9 to=2.6 today=-0.7 todo=0.4 todos=-0.2 toe=-0.3 together=-0.3 toggle=-0.3 token=-0.3
tokens=0.1 told+you=0.1 told=0.1 tolong=-0.3 tomasz=0.4 tombol=-0.4 tomorrow=0 too+much=0.1 too=1.4 tool=-0.1
tools=0.1 tooltip=-0.1 top=0.9 total=-0.6 totale=-0.3 totals=-0.5 touch+the=0.8 touch=2.1 touched=0.3
touches=0 touching+the=0.4 touching=0.2 toujours=-0.4 trace=-0.4 traces=0.2 trailing=0.4 trang=-0.3
transaction=-0.1 translate=-0.1 translated=0.2 translations=0.6 treat=1.6 trial=-0.4 trick=-0.1 tried=-0.4
triggers=-0.7 trivial=0.1 true=-0.1 trunk=1.2 truth=0.9 try+catch=0.7 try+to=0.4 try=-0.6 trước=0.4 trả=0
ts2345=-0.3 ts=-0.9 tu=-0.1 tudo=0.3 twelve=-0.2 twenty=0.1 twice=-0.3 two+branches=-0.5 two=-2.6 txt=0.1
tym=0.1 type+checker=0.6 type+hints=0.2 type=0.5 typed=0 typeerror=-0.4 typen=0 types+are=-0.4 types=2
typescript=0.1 typically=0.6 typo+in=-0.2 typo=-0.2 typos=-0.3 tz=1.1 téléphone=-0.3 tôi=-0.3 tú=1.2 türkçe=0
tại=-0.3 tải=-0.3 từ+giờ=0.1 từ=0.1 ugh=0.4 ui=0.3 um=-0.5 uma=0.3 un=-0.5 una=-0.3 und=-0.2 undefined=-0.5
under=0.8 understand=-0.7 undo=-0.3 une=-0.5 union=0.1 unique=0 unit+tests=1.5 unit=1.3 unittest=0
unknown=-0.1 unless=0.9 unrelated=-0.2 unreleased=0.7 unrounded=-0.3 unsure=0.4 until=-0.2 untuk=-0.4
unused=-0.9 unwrap=0 up+in=0 up+the=-0.2 up=-2.8 update+all=-0.5 update+the=-0.4 update=-1 updated=0.8
updates=-0.2 upgrade=-1.7 upload=-1 uploads=-0.3 uppercase=-0.3 upstream=-0.1 url=-0.6 urls=0 uruchamiaj=0.5
us+to=0.5 us=0.5 usa=-0.2 usage=-0.2 usamos=0 use+a=-2.3 use+bun=0.2 use+classes=0 use+default=0.6 use+it=-0.1
use+npm=-0.2 use+pip=0.1 use+tailwind=0.4 use+that=-1 use+the=-0.4 use+uv=0.1 use+yarn=0.2 use=1.3 used=-0.1
useless=0.2 user+can=-0.2 user+facing=0.5 user=-0.3 users+,=0.6 users=-0.8 uses+a=-0.2 uses+the=-0.4
uses+this=0.3 uses=-0.5 usiamo=0.1 using+the=-0.5 using=0.6 usually=1.8 usuario=-0.7 utc=0 utilise=-0.6
utils=0.4 uuids=0.5 uv=0.5 używaj=0 używamy=0.1 v1=0.1 v2=0.6 va=-0.5 valid=-0.1 validate+the=-0.3
validate=-0.1 validation=1 validierung=0.2 value=-1.1 values=0.2 van=0.1 vanaf=0 var=0 variable+is=-0.5
variable=0.2 variables=-0.6 variáveis=0.1 vars=0.1 vas=-0.6 vault=0.3 vendor=0.7 vendored=0.1 venv=0.2 ver=0
verbose=0 verification=-0.7 verify=0.5 versehen=0 version=-0.6 versions+in=0.5 versions=-0.3 verwende=0.2
vez=0.5 via=1.7 view=-0.1 views=0.1 virtualenv=0.1 visible=-0.6 vite=-0.2 vitest=-0.4 việt=0 vm=-0.2 você=-0.1
voeg=-0.3 volumes=-0.4 voortaan=0 vpn=0.9 vậy=-0.3 w=0.1 waarom=-0.2 wachtwoorden=0 wait=-0.9 walk=-0.3
want+a=-1.2 want+any=0.5 want+the=0.3 want+to=-2.3 want+you=0.1 want=1.8 wants=0 warenkorb=-0.2 warn=-0.9
warning=-0.6 warnings=2.4 warum=-0.1 was=-1 watcher=0.4 way+to=-0.4 way+we=0.9 way=1.9 we+agree=1.4
we+always=-0.6 we+are=-0.3 we+call=0.2 we+can=-0.1 we+changed=-0.2 we+could=-0.4 we+decided=0 we+deploy=0.8
we+do=1.5 we+dont=-0.4 we+had=-0.3 we+have=0 we+keep=1.7 we+make=0.7 we+moved=0.1 we+must=0.6 we+need=-2.5
we+never=-1.4 we+only=0.2 we+run=-0.7 we+should=-1.4 we+shouldnt=0.3 we+still=-0.7 we+use=-1.2 we+want=-0.1
we+write=0.7 we=1.8 webhook=-0.3 webhooks=0.2 websockets=-0.2 wed=0.4 week+and=-0.2 week=-0.5 well=0.2
werden=0.4 were=0.7 werkt=-0.3 weve=0.7 what+is=-0.5 what+it=-0.1 what+the=1.5 what+we=-1.1 what+you=0.6
what=-0.8 whatever=-0.2 whats=-0.5 when+a=0.4 when+i=-0.6 when+the=-1.9 when+we=-0.3 when+you=2.9
when+youre=-0.3 when=0.5 whenever+you=0.9 whenever=0.5 where+the=-0.6 where+we=-0.3 where=-0.7 wherever=0.8
whether+the=-0.2 whether=-0.2 which+one=-0.1 which=-1 while=0 white=-0.3 who=0.1 whole+suite=0.2 whole=0.3
why+are=0.3 why+did=-0.1 why+do=1 why+does=-0.4 why+is=0.5 why=-0.2 widen=0.2 will=0 windows=-0.2 wir=0.8
wird=-0.1 wire=0.6 with+a=-0.4 with+me=1.4 with+the=0.5 with+two=-0.9 with=2.7 within=0.2 without+a=1.7
without+asking=0.7 without+touching=-0.3 without=2.5 wonder=-0.1 wording=-1.6 words=0.3 work=-0.1 worked=-1.7
worker=-0.1 workers=-0.9 works+on=-0.4 works=-0.6 workspace=0.9 workspaces=0.2 worried=0 worry+about=-0.3
worry=-0.3 would+be=-0.4 would+it=-0.2 would=0.1 wrap=0.4 wrapped=0.2 wrapper=0 write+a=0.5 write+comments=0.4
write+tests=0.9 write+the=-1 write=3.5 writer=-0.1 writes=-0.2 writing+a=0.6 writing=1.7 written=-0.2
wrong+,=0 wrong+branch=-0.8 wrong=-1.2 wrote=-0.1 wygenerowanych=0.3 xuất=-0.3 y=0 ya=0.1 yaml=0.3 yarn+,=0.3
yarn=1.3 yaz=0.1 yeah=-0.2 years=0 yep=-0.2 yerine=0 yes=-0.4 yesterday=-0.6 yet+,=-1.5 yet=-3.8 you+add=0.7
you+always=1.2 you+are=0 you+can=-0.2 you+change=-0.1 you+changed=0.1 you+check=-0.3 you+didnt=0.3 you+do=-0.1
you+dont=0.5 you+explain=0.2 you+finish=0.6 you+forgot=0 you+have=1.2 you+just=-0.3 you+keep=1.8 you+look=-0.4
you+make=0.5 you+must=-1.2 you+need=-0.5 you+not=0.5 you+push=-0.2 you+run=-0.3 you+should=1.2 you+stop=0.3
you+talk=0.3 you+to=0.2 you+use=-0.1 you+write=0 you=5.1 youll=-0.3 your+answers=0.6 your+replies=0.3
your=-0.2 youre+done=-0.4 youre+unsure=0.4 youre=1.1 yourself=0.7 z=-0.3 zaman=0.1 zamiast=0 zawiesza=-0.6
zawsze=-0.1 zetten=0 zmieniaj=0.3 zod=0.3 zone=0.3 zsh=-0.2 zum=-0.2 à=0.1 ändra=0.6 ça=-0.2 çalışmıyor=-0.4
çalıştır=0.5 è=-0.2 échoue=-0.7 écris=0.1 önce=0.5 überall=0.3 überschrift=-0.3 übersicht=-0.3 đăng=-0.3
để=-0.3 đừng=0 а=0.1 без=1.3 больше=1.3 в=-0.2 використовуй=0.1 виправ=-0.3 возьми=-0.4 впредь=0 вручную=0.4
все=0.5 всегда=-0.1 всё=-0.4 втором=-0.6 відповідай=0.1 відтепер=0.1 говорил=0.5 да=-0.6 давай=-0.6
делает=-0.4 для=-0.3 до=0.4 добавлять=0.4 добавь=-0.3 додавай=0.4 додай=-0.3 должны=0.5 другой=-0.4
експорти=0.1 ещё=-0.4 же=0.5 завжди=0.6 запомни=0.4 запросы=0.5 запускай=0.4 запуске=-0.5 запусти=-0.3
змінюй=0.3 и=0 идти=0.5 из=0.4 извинений=0 используем=0.1 используй=0.1 исправь=-0.5 к=0.4 каждой=0.4
каждый=0.1 классы=0.1 клиент=0.5 кнопку=-0.3 комментарии=0.4 коммитом=0.4 коммить=1.3 короче=0 линтер=0.4
лише=0.1 меня=-0.5 мені=0.1 мне=0 моего=1.3 можешь=-0.1 момента=0.1 мы=0.1 міграції=0.3 на=-0.8
настройками=-0.3 не=0.4 нет+,=-0.3 нет=-0.3 никогда+не=-0.8 никогда=-0.8 нових=0.4 нужно=-0.3 ніколи=0.3
объясни=-0.4 отвечай=0 ошибка=-0.5 падает=-0.7 перевірку=-0.3 перед=0.4 перестань=0.4 письмо=-1.2 пиши=0.1
по=0 помилку=-0.3 порожній=-0.3 посмотреть=-0.1 почему=-0.1 пошук=-0.1 правь=0.4 працює=-0.1 при=-0.5
приходит=-1.2 проекте=0.1 работает=-0.4 разрешения=1.3 релизы=0.4 русски=0 с=-0.3 сборка=-0.1
сгенерированные=0.4 сделать=-0.3 собираются=0.4 список=-0.3 старі=0.3 страницу=-0.3 строке=0.4 таблицу=-0.3
тегов=0.4 тест=-0.6 тести=0.2 тесты=0.1 только=0.4 у=-0.7 українською=0.1 файл=-0.4 файлы=0.4 формі=-0.3
функция=-0.4 функцій=0.4 через=0.5 чому=-0.1 что=0 шаге=-0.6 экспорта=-0.3 эндпоинт=0.1 эта=-0.4 этого=0.1
этом=0.1 я=0.5 і=-0.3 іменовані=0.1 أجبني=0.1 أضف=-0.3 استخدم=0.2 الآن=0.3 الاختبار؟=-0.4 الرئيسية=-0.3
الصفحة=-0.3 المسارات=0.2 المشروع=0.2 الملفات=0.2 المولدة=0.2 النسبية=0.2 بالعربية=0.1 تعدل=0.2 دائما=0.2
زرا=-0.3 في=-0.1 لا=0.2 لماذا=-0.4 من+الآن=0.3 من=0.3 هذا=-0.2 يفشل=-0.4 अब+से=0.1 अब=0.1 इस=-0.2 इस्तेमाल=0.1
एक=-0.3 कमिट=0.4 करो=0.1 का=0.1 क्यों=-0.1 चलाओ=0.4 जवाब=0 जोड़ो=-0.3 टेस्ट=0.3 दो=0 पहले=0.4 पेज=-0.3
प्रोजेक्ट=0.1 फेल=-0.1 बटन=-0.3 में=-0.2 यह=-0.1 रहा=-0.1 से=0.5 हमेशा=0.4 हिंदी=0 है=-0.1 हो=-0.1 い+で=0.4
い+ま=0 い=-0.3 う=0.5 え=0.1 お=-0.3 か+ら=0.1 か=0.5 き=-0.3 く+だ=0.1 く=0.3 け=0.8 こ+の=-0.1 こ+れ=0.1 こ=0.4 さ+い=0.1 さ=0.3
し+て=0 し=-0.1 す+る=0.7 す=-0.2 ず=0.1 せ=-0.3 た=0.5 だ+さ=0.1 だ=-0.1 っ=0.3 つ=-0.5 て+い=-0.2 て+く=-0.2 て=0.1 で+す=0.2
で=1.1 と=0.4 ど=0.3 な+い=0.5 な=0.2 に=0.6 の=-0.1 は+コ=0.4 は=1 ば=-0.1 べ=-0.2 ま+す=-0.9 ま=-1.1 も=-0.1 や=0.1 よ=0.5
ら+は=0.3 ら=0.1 り+ま=-0.6 り=-0.6 る=1.2 れ+か=0.1 れ=0.3 わ=0.3 を=0.4 ん=-0.3 ァ=0.2 ア=-0.5 イ=-0.5 ウ=-0.5 ェ=0.1 エ=-0.2
ク=-0.1 グ=-0.2 コ=0.4 シ=0.3 ジ=0.1 ス+ト=0 ス=-0.2 タ=-0.3 ッ=0.3 テ+ス=0 テ=0 ト+を=0.3 ト=-0.1 フ=0.2 プ=0.5 ボ=-0.5 ミ=0.1
ム=-0.5 メ=0.2 ュ=0.3 ラ=-0.2 リ=0.5 ル=0.2 ロ=-0.1 ン=0.3 ー=0.3 一+下=-0.6 一+个=-0.9 一+律=0 一=-0.8 下=-0.6 不+对=-0.3
不+要=-0.1 不=-0.5 严=0.1 个=-1.1 中=-0.5 么=-0.3 了=0.9 事=-0.2 些=0.4 交=0.6 什=0 今+后=0.4 今+後=0.2 今=0.5 从+现=0.1 从=0.1
代+码=-0.2 代=-0.2 以+后=-0.5 以=-0.5 们=-0.2 件=0 会=-0.7 住=0.4 何=-0.1 作=-0.2 使+用=0.1 使=0.6 俗=0.4 信+息=0.9 信=0.9
修+改=0.5 修=-0.2 個=-0.2 候=0.4 停=-0.5 先=-0.4 入=-0.2 再=0.2 写=-0.2 出=-0.4 函=-0.2 列=-0.1 别+再=0.5 别=0.5 到=0.4 前+に=0.5
前=0.6 功=-0.2 加+载=-0.7 加=-0.7 动=-0.7 動=-0.3 化=0.2 单=-0.1 印=0.1 原=-0.2 口=0 另=-0.4 只=0.4 后+提=-0.1 后=-0.2 启=-0.7
回+答=0.1 回=0.2 因=-0.2 团=0.8 在+开=0.1 在=0.1 型=0.4 增=0.4 处=0.5 変=-0.3 复=-0.3 好=-0.4 始+终=-0.3 始=-0.2 完=0.2 実=0.1
对+,=-0.3 对=-0.3 导=-0.4 対=0.2 專=0 崩=-0.7 帮=-0.2 常=0.4 幫=-0.3 库=0.2 开+始=0.1 开=0.1 式=0.3 录=-0.3 律=0 後+は=0.2 後=0.2
循=0.8 必=0.2 志=0.1 态=-0.5 怎=-0.2 思=0 总=-0.2 息=0.9 意=0 成=-0.1 我+们=-0.2 我=0.3 户=0.1 所=0 手=0.5 打=0.1 把=-0.5 报=0
按=-0.3 据+库=0.2 据=0.2 排=-0.4 接=0.4 提+交=0.6 提=0.6 搜=-0.1 改=0.3 放=0.4 数+据=0.2 数=0 文+件=0 文+回=0 文=0.1 新=0.8 日=0.3
时=-0.1 明=0.4 是=-0.6 更=-0.3 書=0.2 有=0 期=0.1 本=-0.1 权=0 来=-0.2 构=-0.2 查=-0.4 格=0.3 框=-0.1 案=0 検=-0.2 模=0.1
次=-0.7 歉=0.1 止=0.4 正=-0.3 段=-0.2 毎=0.5 每+次=-0.5 每=-0.5 永+远=-0.5 永=-0.5 求=-0.4 注=0 测+试=0.5 测=0.5 溃=-0.7 点=0.1
然=-0.2 状=-0.5 现+在=0.1 现=0.1 理=0.1 生+成=0.2 生=0.2 用+英=0 用=0.2 画=-0.2 登+录=-0.7 登=-0.7 白=-0.4 的=-1.2 目=0.4 直+接=0.4
直=0.4 看=-0.2 短=0.1 码=-0.2 示=0.4 禁+止=0.4 禁=0.4 移=0.4 空=-0.4 答=0.1 简=0.1 类=0 索=-0.4 絶=0.2 編=0.2 终=-0.3 给=-0.1
统=0.4 继=-0.4 续=-0.4 能=0.2 脚=-0.2 色=-0.5 英+文=0 英=0.3 范=0.8 蓝=-0.3 行=0 表=-0.1 要=0.8 覧=-0.2 规=0.8 解+释=0.2 解=0.2
言=0.3 語+で=0.3 語=0.3 誤=-0.3 調=-0.2 請=-0.3 订=-0.1 记=0.4 试=0.5 说=0 请=0 超=-0.4 跑=0.1 跟=0.1 载=-0.7 迁=0.4 过=0.4
运=0.2 返=0.1 还=-0.3 这+个=-0.2 这=-0.5 远=-0.5 追=-0.2 這+個=-0.2 這=-0.2 通=0.4 遍=0.1 道=0.1 遵=0.8 都+用=0.2 都+要=0.3
都=-0.3 释+一=-0.2 释=0.2 里=0.1 重=-0.2 鉴=0 錯=-0.3 钮=-0.3 错=0 関=-0.1 问=-0.4 队=0.8 集=0.2 需=-0.2 青=-0.3 面=-0.8 願=-0.3
页+面=-0.6 页=-0.6 项=0 须=0 题=-0.4 飛=-0.1 가=-0.5 검=-0.2 게=0.2 고=0.3 국=0.1 그=-0.6 기=0 나=-0.2 네=-0.3 는+지=-0.4 는=0.1
능=-0.2 니=0.3 답=0.3 대=0.3 도=-0.3 돌=0.2 돼=-0.3 된=0.2 란=-0.2 려=0.2 로=0 록=-0.2 류=-0.2 를=0.3 린=0.1 마=0.3 말=0.3
매=0.1 먼=0.1 명=-0.2 목=-0.2 뭐=-0.2 밋=0.2 버=-0.2 번=0.1 변=0.2 부=0.3 사=0.1 상=-0.2 색=-0.4 생=0.2 서=-0.3 석=0.3 설=-0.2
성=0.5 세+요=-0.1 세=-0.1 수+정=0 수=-0.2 스=0.2 실=-0.5 써=0.3 아=-0.1 안=-0.3 앞+으=0.3 앞=0.3 야=0.1 어+로=0.4 어=0.4 에+서=-0.3
에=-0.3 영=0.3 오=-0.2 왜=-0.2 요=-0.7 용=0.1 으+로=0 으=0 은=0.7 을=-0.1 이=0.2 인=-0.8 일=0.2 입=0.1 작=0.3 저=0.1 전=0.2
절=0.2 접=0.2 정=0 제=0.3 젝=0.3 주+세=-0.2 주=0.1 줘=-0.1 지+마=0.3 지=0 직=-0.2 진=-0.3 짧=0.2 추=-0.2 커=0.2 타=0.1 터=0.3
테=0.2 트+를=0.3 트=0.6 튼=-0.2 파=0 패=-0.6 프=0.3 하+지=0.3 하=0.3 한=0.1 함=-0.2 항+상=-0.2 항=-0.2 해+주=-0.2 해+줘=-0.3
해=-0.9 행+해=-0.1 행=-0.1 확=-0.2
`;

export const LASTING_BY_MEANING: string = `
#=-1.1 0=-0.6 100=-0.3 101=-2 102=2.1 103=0.9 104=-0.7 105=0.6 106=0.4 107=-0.2 108=1.1 109=0.2 10=0.8 110=0.2
111=-0.9 112=-2.6 113=-3.8 114=-2 115=-4.1 116=-1.3 117=-0.8 118=0.7 119=-0.6 11=-1.9 120=-1 121=2.5 122=0
123=0.6 124=2.2 125=0.5 126=1.1 127=0 128=-0.3 129=0.3 12=-1.1 130=-1.2 131=3.1 132=-2.6 133=0.9 134=-1.9
135=1.3 136=1.8 137=0.4 138=0.8 139=1.9 13=-0.4 140=-0.2 141=0.8 142=1.2 143=1.2 144=0.2 145=0.1 146=1.8
147=3.4 148=-3.6 149=-2.9 14=1.3 150=0.7 151=-3 152=2.6 153=-0.2 154=1.7 155=-2.3 156=-1.2 157=0.5 158=-0.4
159=-0.7 15=-0.8 160=-0.5 161=-0.1 162=-2.6 163=2.4 164=-2.7 165=-1.6 166=-1.3 167=2.3 168=3.4 169=0.1 16=2.5
170=1.3 171=1.5 172=2.2 173=0.2 174=-0.6 175=0.8 176=-2.4 177=-1.1 178=0 179=3.4 17=2.2 180=1.8 181=0 182=-0.9
183=-0.2 184=-1.4 185=2 186=-3.3 187=0.8 188=-2.7 189=1.4 18=-0.2 190=-0.9 191=-2.9 192=-1.3 193=0 194=-2.9
195=2.1 196=-0.7 197=-2 198=0.6 199=0.9 19=-1.3 1=-1.7 200=-0.4 201=2 202=0.8 203=0.1 204=1.1 205=1.9 206=2.4
207=1.3 208=0 209=3.3 20=-1.9 210=-2.6 211=-1.2 212=0.1 213=-1.8 214=1.7 215=-0.8 216=-1.6 217=1.3 218=1.9
219=0.4 21=-1.8 220=1.7 221=0.6 222=1.6 223=0 224=0.9 225=1.3 226=1.2 227=0.1 228=-2.5 229=-1.4 22=0.2
230=-1.9 231=2.2 232=2.7 233=-3.9 234=-1 235=1.1 236=-1.9 237=-0.8 238=-0.3 239=-2.5 23=2.9 240=-0.5 241=1.3
242=-0.5 243=-2.9 244=-0.7 245=0.8 246=-0.1 247=-1 248=1.2 249=-3.7 24=-3.4 250=-3.3 251=0.1 252=-2.7 253=-0.3
254=-2.7 255=1.4 256=-0.6 257=-1.6 258=0.2 259=-0.4 25=-2.6 260=-0.4 261=-0.2 262=1.1 263=0.3 264=-1.7 265=0.4
266=-0.4 267=0.1 268=-1.5 269=-2.9 26=0.2 270=-1.4 271=-1.4 272=-0.3 273=-1.7 274=-0.3 275=1.1 276=2.4
277=-2.7 278=3.4 279=-0.3 27=-1.7 280=0.1 281=0.7 282=-1.9 283=2.5 284=0.6 285=-2.3 286=-0.9 287=3 288=-2.6
289=-1 28=1.7 290=-2.2 291=1.1 292=-0.8 293=-2 294=-0.1 295=1.6 296=-2.3 297=2.6 298=1.5 299=-0.2 29=1.7 2=0.8
300=-1.6 301=0.5 302=-1.6 303=-1.1 304=-0.8 305=-2.5 306=0.2 307=3.3 308=-3.2 309=-0.2 30=-1.2 310=0.1 311=0.3
312=1 313=3.5 314=-1.3 315=3.2 316=-0.6 317=4 318=-0.8 319=0 31=-2.5 320=0.8 321=2.7 322=1.5 323=3.5 324=0.1
325=-0.3 326=-0.7 327=-1 328=-3.2 329=-0.4 32=-1.2 330=2.1 331=-0.5 332=-1.4 333=-1.1 334=1.6 335=1.5 336=0.9
337=-0.7 338=-0.9 339=0.4 33=0.3 340=-0.4 341=1.4 342=-1.7 343=1.7 344=0 345=0.1 346=3.3 347=-0.1 348=2.2
349=2.2 34=-1.7 350=1.2 351=-2.7 352=-0.8 353=1.7 354=-1.7 355=0.2 356=4.9 357=1.4 358=-0.4 359=0.5 35=0.6
360=-1.4 361=2.2 362=0.9 363=1.3 364=-2.1 365=0.1 366=2.2 367=0.3 368=-1.1 369=-0.6 36=-0.8 370=-0.7 371=0.2
372=-1.5 373=1.2 374=0.6 375=3.3 376=-1.5 377=-1.9 378=1.1 379=-2.7 37=-1.4 380=-0.8 381=1.1 382=-2 383=-4.1
38=-1.6 39=0.7 3=-4.3 40=-3 41=1.1 42=0.4 43=-2.6 44=2.1 45=-3.8 46=-0.1 47=-2.9 48=-1.7 49=1.7 4=2.1 50=-2.9
51=0.5 52=0.4 53=2.2 54=1.3 55=-0.3 56=1.7 57=3.9 58=-0.4 59=-1.5 5=-0.8 60=-0.9 61=-0.8 62=-0.2 63=-3.4
64=-3.3 65=2.8 66=2 67=3.1 68=-1.3 69=-0.3 6=1.1 70=-2.2 71=1.1 72=2.6 73=3.2 74=0 75=0.3 76=-1.8 77=1 78=-0.6
79=1.6 7=0 80=-2.9 81=0.8 82=-0.5 83=0.3 84=-1.4 85=-1.1 86=0.3 87=1.2 88=0.3 89=-1.4 8=2.3 90=1 91=-3.1
92=2.3 93=0.3 94=1.8 95=1.3 96=-0.9 97=-0.6 98=-2.6 99=-0.3 9=1.4
`;

export const PERSONAL_BY_WORDS: string = `
#=-2.3 #^+always=-0.1 #^+answer=1.6 #^+dont=0.8 #^+each=-0.4 #^+exception=-0.2 #^+fromNowOn=1.1 #^+here=-0.3
#^+me=1.3 #^+never=0.8 #^+perhaps=0 #^+prefer=-0.4 #^+pronoun=-0.9 #^+remember=0.3 #^+tool=-0.6 #^+use=-1.4
#always+answer=0.7 #always+dont=-0.2 #always+here=0 #always+instead=-0.1 #always+me=3 #always+must=-0.7
#always+pronoun=0.2 #always+tool=-0.1 #always+use=-1 #always=-1 #answer+me=0.6 #answer+pronoun=1.8 #answer=5.5
#dont+answer=1.8 #dont+each=-0.4 #dont+exception=-0.7 #dont+here=-0.2 #dont+me=3.2 #dont+must=-0.1
#dont+perhaps=0.2 #dont+prefer=-0.1 #dont+pronoun=-0.5 #dont+tool=-0.1 #dont+use=-1 #dont=-0.5 #each+here=0
#each+me=1.3 #each+must=-0.4 #each+pronoun=-0.4 #each+use=0 #each=-2.1 #exception=-0.6 #fromNowOn+always=-0.6
#fromNowOn+answer=4.3 #fromNowOn+dont=-0.3 #fromNowOn+each=-0.7 #fromNowOn+here=-0.2 #fromNowOn+me=0.5
#fromNowOn+must=-0.3 #fromNowOn+pronoun=-0.1 #fromNowOn+tool=-0.6 #fromNowOn+use=-1 #fromNowOn=0.3
#here+pronoun=-0.5 #here+tool=-0.4 #here=-1.2 #instead+here=-0.1 #instead+pronoun=-0.1 #instead+tool=-0.4
#instead=-0.4 #me+pronoun=1.3 #me=5.3 #must+exception=0 #must+pronoun=-0.5 #must+use=-0.1 #must=-2.5
#never+answer=0.4 #never+dont=-0.6 #never+exception=-0.5 #never+me=0.3 #never+must=-0.4 #never+pronoun=-1.1
#never+use=-0.3 #never=-1.9 #perhaps=0 #prefer+answer=1.3 #prefer+pronoun=0.7 #prefer+use=-0.1 #prefer=-0.4
#pronoun+exception=-0.2 #pronoun=-1.3 #remember+each=-0.2 #remember+me=2.8 #remember+must=-0.2
#remember+pronoun=1.9 #remember+use=1.9 #remember=-0.1 #tool+pronoun=-0.2 #tool=-1.9 #use+answer=1.7
#use+exception=-0.1 #use+here=-0.6 #use+instead=-0.5 #use+me=1.3 #use+pronoun=1.9 #use+tool=-0.9 #use=-1.5
,+always=-0.1 ,+and=-0.1 ,+ask=-0.7 ,+check=-0.1 ,+cut=0.2 ,+dont=0.2 ,+even=0.6 ,+ever=-0.1 ,+every=-0.1
,+fix=-0.1 ,+i=1 ,+just=-0.4 ,+keep=0.1 ,+never=-0.1 ,+no=0 ,+not=0.1 ,+nothing=0 ,+only=-0.2 ,+please=0
,+run=0 ,+so=0.2 ,+tell=0.7 ,+that=-0.1 ,+the=-0.3 ,+they=-0.1 ,+use=-0.2 ,+we=-0.1 ,+you=0 ,+我=0.7 ,=-0.7
15=-0.2 2=0 300=-0.1 400=-0.2 404=-0.4 50=-0.1 8601=-0.1 9100=-0.1 :+the=-0.2 :=-0.1 ?=0.6 ^+a=-0.2 ^+ab=0
^+all=-0.3 ^+always=0.7 ^+any=-0.2 ^+arrête=1.3 ^+as=-0.2 ^+avoid=-0.4 ^+be=1.3 ^+before=-0.2 ^+bundan=-0.1
^+can=0 ^+comments=-0.1 ^+commit=-0.2 ^+could=0 ^+didnt=-0.2 ^+do=-0.3 ^+dont=-0.8 ^+dora=0 ^+désormais=0.1
^+every=0 ^+follow=-0.2 ^+for=-0.2 ^+from=0.7 ^+given=-0.1 ^+going=-0.3 ^+i=-0.2 ^+id=-0.4 ^+ideally=0
^+if=-0.5 ^+im=0.5 ^+in=-0.2 ^+its=-0.1 ^+keep=-0.5 ^+lets=-0.3 ^+make=-0.4 ^+mulai=0 ^+never=1.8 ^+new=0
^+next=-0.1 ^+no=-0.5 ^+non=-0.1 ^+nope=0 ^+nunca=-0.2 ^+não=0 ^+od=0 ^+only=-0.1 ^+our=-0.2 ^+please=-0.9
^+prefer=-0.1 ^+remember=1.3 ^+sempre=-0.1 ^+stop=2.7 ^+tests=-0.1 ^+that=0 ^+thats=0 ^+the=-0.4 ^+this=-0.1
^+try=-0.1 ^+từ=0.1 ^+usa=0 ^+use=-0.5 ^+we=-1.3 ^+were=-0.1 ^+when=-0.6 ^+whenever=0.3 ^+why=0.6 ^+you=-0.7
^+всегда=-0.1 ^+من=0.7 ^+अब=0 ^+こ=0 ^+不=-0.1 ^+今=0.7 ^+从=0.1 ^+以=0.1 ^+别=0 ^+앞=0 a+bug=-0.1 a+comment=-0.3
a+general=-0.1 a+habit=0 a+line=1.1 a+new=-0.7 a+partir=-0.1 a+pr=-0.2 a+public=0 a+question=0.7 a+rule=-0.1
a+task=-0.1 a+test=-0.3 a=-1.1 ab+jetzt=-0.1 ab=0 abbreviate=0 abbreviations+in=-0.1 abbreviations=-0.1
about=0.1 abra=-0.2 absolus=0 absolute=0 absolutely=0 abstraction=-0.1 acceptable=0 access=0 accessibility=0
account=0 across+the=-0.1 across=-0.1 actually=0 add+a=-0.2 add=-0.5 adding=-0.6 address=0.2 adelante=-0.3
admin=-0.2 adr=0 adrs=0 after+each=-0.1 after+every=-0.2 after=-0.3 again+,=-0.2 again=-1.3 against=-0.2
aggiungere=-0.2 agora=-0.1 agree+that=-0.2 agree=-0.2 agreed=0 ahora=-0.3 ai=0 al=-0.1 aldrig=-0.1
aliases=-0.1 all+changes=-0.2 all+future=-0.2 all+new=-0.1 all+the=1.3 all+user=-0.1 all=0 alle=0 allowed=-0.1
alltid=0 alone=0 along=0 already=-0.1 also=-0.3 alt=0 altere=-0.1 altijd=0 always+add=-0.1 always+answer=0.3
always+ask=0.3 always+be=1.1 always+check=-0.1 always+deploy=-0.1 always+explain=0.2 always+give=0
always+go=-0.1 always+keep=0.7 always+put=-0.1 always+reply=-0.5 always+respond=0.1 always+run=-0.3
always+show=0.3 always+tell=0.1 always+use=-0.1 always+wrap=-0.1 always+write=-0.1 always=-0.2 am=0.1 amend=0
an=-0.2 ana=-0.1 analytics=0 and+do=-0.3 and+not=-0.1 and+should=0 and+the=0 and+use=0 and=-1.3 anglais=-0.2
another=-0.2 answer+in=1.1 answer=0.9 answers=1 antes=-0.1 antwoord=0.1 antworte=0 antworten=0.1 använd=0
any+change=-0.1 any+new=-0.2 any=-1 anymore=0 anything=-0.4 anywhere=-0.2 api=-1.2 apis+,=-0.1 apis=-0.1
aplicada=-0.1 apologise=3.1 apologizing=1.4 app=-0.4 append=0 applied=-0.1 apply=-0.1 aqui=0 aquí=0
archivos=-0.2 are+generated=-0.1 are+you=0 are=0.8 arent=0 argh=0 around=-0.4 arrow=-0.1 arrête=1.3
artifacts=0 as+a=-0.2 as+the=0 as+well=0 as=-0.7 ask+before=-0.1 ask+for=-0.1 ask+me=0 ask=0.1 asked=0
asking+me=-0.9 asking=-0.9 asla=-0.1 assertion=-0.1 assertions=-0.2 assume=-0.2 async=0 at+all=-0.1 at=0
atomic=0 attach=0 audit=0 auf=-0.4 autenticação=-0.2 auth=0 author=-0.1 aux=-0.1 available=-0.1 avant=0
avoid=-0.6 avoir=0 await=0 aws=-0.1 back=0.3 backend=-0.1 backup=-0.2 backwards=-1 bahasa=0.1 bana=0.1 bare=0
barrel=-0.2 base=-0.2 based=-0.1 basics=0.3 be+consistent=0 be+updated=0 be=3 because=-0.1 been=0.3
before+committing=-0.1 before+deleting=-0.2 before+every=0 before+you=0 before=-0.8 beginner=0.2
behaviour=-0.1 belong+in=-0.1 belong=-0.1 benutzen=0 beside=0 best=0 better=0 between=-0.1 bevor=-0.1
big+changes=0.3 big=0.3 billing=-0.2 biome=0 bitte=-0.1 black=0 blind=0.1 block=0 blue=0 bodies=-0.1 body=0
boolean=0 boring=-0.3 borrow=0.3 bot=-0.1 bother=0 branch+names=-0.1 branch=-0.6 branches=-0.5 break=0
breve=0.2 brief=1.5 british=0 btw=-0.1 bu=0 bug+fix=-0.1 bug=-0.2 build+output=-0.1 build=-0.4 builders=0
builds=0 bullet=0.3 bump=-0.1 bun=-0.1 bundan+sonra=-0.1 bundan=-0.1 bundle=0 business+logic=-0.2
business=-0.2 but=-0.1 by+hand=-0.2 by+the=-0.1 by=0.7 bypass=0 bằng=0.1 cada=-0.1 calculated=-0.1 call+me=0.3
call+them=0 call=0.2 callbacks=0 called=0 calling=0 calls=-0.1 cambies=-0.1 can+we=-0.2 can+you=0.2 can=-0.2
cant=-0.2 card=0 careful=-0.2 cargo=-0.1 carpeta=0 cartella=-0.1 case+for=-0.1 case=-0.2 cases=0 casts=0
catch=-0.4 catching=0 cause=-0.1 ce=-0.1 cevap=0.1 chains=0 change+a=0 change+the=-0.1 change=-0.8
changed=-0.1 changelog=-0.1 changes=-0.1 changing=0.4 chaque=0 characters=-0.1 chart=-0.1 che=-0.1
check+the=-0.1 check=-0.3 checker=0.1 checking=-0.4 checks=-0.6 chiedere=-0.2 chạy=-0.1 ci=-0.1
circumstances=0 class=-0.1 classes=-0.4 clean=-0.1 cleaner=0 clear=-0.1 clever=-0.3 cli=0 client=-0.1
clients=-0.1 clippy=-0.1 close=-0.1 cloud=0 co=-0.1 coating=0.2 code+,=-0.3 code+comments=-0.1 code+for=0
code=-1.3 codebase=-0.2 collection=0 colocar=-0.2 colour=0.1 colours=0 columns=0 come+from=-0.1 come=-0.1
comillas=0 command=-0.1 commands=-0.1 comment=-0.3 commentaires=-0.4 commented=-0.1 comments+that=0
comments=-1.3 commit+as=0 commit+messages=-0.5 commit+that=-0.2 commit=-1.9 commitar=-0.1 commitem=-0.1
commits=-1 committed=-1.2 committest=-0.1 committing+,=0 committing=-0.3 como=-0.2 company=0
compatibility=-0.1 compatible=-1.1 compiler=0 complains=0 compliment=0.6 component=0 components=-0.2 compose=0
composition=-0.2 con=-0.1 concatenation=0 concise=2.7 conda=0 config=-0.3 configurable=-0.1 configuratie=0
confirmation=0.2 conftest=-0.2 consistency=0 consistent+and=0 consistent=-0.1 console+log=-0.2 console=-0.2
const=0 constants=-0.1 constructors=0 contain=0 container=0 context=-0.1 contracts=0 controller=0
controllers=-0.2 convention=-0.1 conventions=-0.1 core=0 corpus=0 cost=0 could+you=0 could=0 courtes=0.1
cover=0 crear=-0.2 create=-0.1 created=-0.1 creating+new=-0.4 creating=-0.6 credenciales=-0.1 css=-0.3
current=0 curtas=0 custom=0 customer=0 cut=0.1 da=-0.1 dajouter=-0.4 dala=-0.1 dalam=0.1 dans=-0.1 daqui=-0.2
das=0.2 dashes=0 dass=-0.2 data=-0.5 database=-0.7 dataclasses=-0.3 date=0 dates=-0.1 dayjs=-0.1 db=-0.1
de+agora=-0.1 de+ahora=-0.3 de=1.3 dead=0 deben=0 debug=-0.1 decided=0 decisions=0 default+exports=-0.1
default=-0.1 defensive=0 deja=-0.2 delete=-0.1 deleting=-0.2 deliberately=0 den=-0.1 denk=-0.2 depend+on=0
depend=0 dependencies=-0.1 dependency=-0.1 deploy+from=-0.1 deploy+with=-0.2 deploy=-0.3 deployed=-0.2
deprecated=0 des=-0.3 describe=0 descriptions=-0.1 descriptive=0 design=0 designer=0.5 det=0 detailed=1.4
details=0 deutsch=0 dev=0 develop=-0.1 developer=0.5 development=-0.1 di=-0.3 dicts=-0.3 did+you=-0.1 did=0.8
didnt+ask=-0.1 didnt=-0.7 die=-0.1 diesem=0 differ=-0.1 dije=0 dipendenze=-0.2 dir=0.2 direct=0.2
directly=-0.4 direkt=-0.1 disable=0 disagree=0.2 dist=0 do+it=0.2 do+not=-0.3 do+that=-0.1 do+you=0.8 do=-0.6
doc=0 docker=-0.1 dockerfile=0 docs+in=-0.2 docs+should=0 docs=-0.6 docstrings=-0.1 documentación=-0.2
documented=-0.1 does=-0.5 doesnt=-0.1 doing=0 doit=0 dom=0 domain=0 done=-0.1 dont+add=-0.2 dont+do=-0.1
dont+ever=-0.1 dont+forget=0 dont+just=-0.1 dont+leave=-0.1 dont+like=-0.2 dont+need=0 dont+put=-0.1
dont+start=0.4 dont+use=0.1 dont+want=-0.1 dont+write=-0.2 dont=-0.9 dora+in=0 dora=0 dot=0 doubt=-0.1
down=0.1 doğrudan=-0.1 drafts=-0.2 dran=-0.2 driven=-0.2 dropping=0 du=0.3 duplicate=0 duplication=-0.1
dutch=0 duzen=0.3 désormais+,=0.1 désormais=0.1 dê=0 dùng=-0.1 e2e=0 e=-0.1 each=-0.9 earlier=-0.1 edit=-0.1
edited=-0.1 editing=-0.2 einzubauen=-0.2 either=0 el=-0.1 em=-0.3 emails=-0.1 emojis=-0.1 emulator=0 en=-0.2
end=0.3 endpoint=-0.3 endpoints=-0.4 engineer=0 englisch=-0.1 english=0.9 entirely=0 enums=0 env+files=-0.1
env=-0.2 envelope=-0.4 environment=-0.1 error+messages=-0.1 error+responses=-0.4 error=-0.6 errors=-0.4
erst=-0.1 es2019=-0.2 escaped=0 escribe=-0.2 eslint=0 español=0.4 esquema=-0.1 essays=1.1 est=-0.2 este=0
estilos=0 estimates=0.2 et=0 even+if=0.6 even=0.6 ever=-0.3 every+commit=0 every+time=0 every=-0.5
everything+in=0 everything=-0.4 everywhere+,=0 everywhere=0 exact=-0.1 exactly=0 examples=0 except=-0.3
exceptions=-0.3 existing=-0.2 expect=-0.1 explain=1.5 explaining=0 explanations=2.2 explanatory=0
explicit=-0.2 exported=-0.2 exports=-0.5 expose=-0.2 facing=-0.1 fail=-0.1 failed=-0.1 failing+test=-0.1
failing=-0.1 fails=0 fais=0.1 fakes=0 fall=-0.1 fallbacks=0 fan=-0.3 far=0 faut=0 feat=-0.1 feature=-0.1
features=-0.1 feel=0 fetch=0 fewer=-0.1 fichiers=-0.1 field=-0.1 file+names=-0.2 file=-0.6 filenames=0
files+?=-0.3 files+are=0 files+under=-0.1 files+you=-0.2 files=-1.3 fill=-0.1 find=0 fine=0 finish=-0.1
finished=-0.1 finishing=-0.1 first=-0.5 fix+the=-0.1 fix=-0.5 fixed=-0.1 fixtures=-0.2 flag=-0.1 flags=0
flake8=0 flaky=0 flat=-0.3 flatter=0.3 floats=-0.1 fns=0 focused=-0.1 folder+,=0 folder=-0.5 follow=-0.5
fonctions=-0.1 for+all=-0.2 for+anything=0 for+every=0 for+everything=0 for=-1.5 force=-0.1 forget+to=-0.1
forget=-0.1 forgetting=0 forgot=0 format=0 formats=0 formatter=-0.1 formatting=0 forward=-0.4 four=0
framework=0 français=0 free+of=-0.1 free=-0.1 french=0 frente=-0.2 from+a=-0.1 from+here=-0.1 from+now=0.4
from+the=-0.2 from=-0.5 frontend=-0.1 full=0 function=-0.2 functional=0 functions+over=-0.3 functions=-1.2
funktion=-0.1 funções=0 future+,=-0.1 future=-0.4 fuzz=0 fyi=0 für=0 g=-0.1 gamla=-0.1 gateway=-0.1 gebruik=0
gebruiken=0 geen=0 gen=-0.1 general=-0.2 generally=-0.1 generated=-0.1 generator=0 generic=0 gente=0
german=0.7 gesagt=-0.2 get=0.7 gets=-0.2 geändert=-0.2 gh=0 git+add=0 git=-0.2 github=0 give+me=0.7 give=0.6
given=-0.1 giờ=0.1 global=-0.2 go+through=-0.2 go=-0.3 goes=-0.1 going+forward=-0.4 going=-0.4 good+,=-0.1
good=-0.1 gpl=0 gradle=0 green=-0.1 grep=0 grid=-0.2 guess=-0.1 guessing=0.3 générés=-0.1 gönderme=-0.1
habe=-0.2 habit=0 hacemos=-0.2 hand=-0.3 handlers=-0.4 handles=-0.1 happen=0 happening=0 hard=-0.4
hardcode=-0.1 has+to=-0.1 has=-0.2 hate=-0.1 have+a=-0.1 have+to=-0.1 have=-0.4 havent=0 having=-0.2 hayır=0
header=-0.1 health=-0.4 helm=-0.1 helper=0 helpers+in=-0.4 helpers=-0.4 her=-0.1 here+on=-0.1 here=-0.2
het=0.1 hier=0 hints=-0.1 history=0 hmm=0 honest=1.1 hooks=-0.1 host=0 house=-0.1 how=0 html=0 http=0
httpx=-0.1 háblame=1.4 hãy=0.1 här=0 hör=-0.2 i+always=-0.1 i+ask=0.4 i+didnt=-0.1 i+dont=-0.3 i+like=0.7
i+never=-0.1 i+prefer=0.9 i+said=-0.1 i+think=-0.1 i+told=-0.2 i+want=-0.3 i18n=0 i=1.6 ich=-0.2 ici=0
id+like=-0.1 id+rather=-0.1 id=-0.8 ideally=0 idempotent=-0.2 identifiers=-0.1 ids+are=-0.1 ids=-0.2
if+you=-0.6 if=-0.1 ignore=-0.1 il=0 im+a=0.7 im+not=0.1 im=1.2 image=-0.1 immer=-0.1 immutable=-0.4
imperative=0 implementation+details=-0.1 implementation=-0.1 import+from=-0.2 import=-0.2 important=-0.1
imports=-0.5 in+a=-0.5 in+code=-0.2 in+de=-0.1 in+docs=0 in+english=0.9 in+future=-0.1 in+general=-0.1
in+memory=0 in+mind=0 in+poi=0 in+python=0 in+tests=-0.1 in+the=-0.4 in+this=-0.1 in+your=0.9 in=-1.3
include=-0.3 indentation=0 index=0 indonesia=0.1 inglés=-0.3 inglês=-0.1 inheritance=-0.2 ini=-0.1 injection=0
inline=0 input=0 inside=0 installed=0 instead+of=0.2 instead=0.1 integration+tests=-0.2 integration=-0.2
interfaces=-0.1 internal=-0.2 internally=0 internals=-0.2 invece=0 io=0 ir=0 is+a=0 is+no=-0.1 is+that=0
is+the=-0.1 is=-1.1 iso=-0.1 issue=-0.2 it+,=0.3 it+a=-0.1 it=0.5 italiano=0.1 its=-0.3 ive=0.3
i̇ngilizce=-0.2 jalankan=-0.1 jamais=-0.1 jangan=-0.1 japanese=0.2 jargon=0.2 javascript=0 jawab=0.1 je=-0.1
jede=-0.1 jest=-0.1 jetzt=-0.1 job=0 jquery=-0.1 json=-0.5 just+to=-0.1 just=0.6 já=-0.1 kannst=0.3
kebab+case=-0.2 kebab=-0.2 keep+in=0 keep+the=-0.6 keep=-0.4 keeps=0 keine=-0.2 kept=0 keys=0 keyword=-0.1
khi=-0.1 kind=0 kiểm=-0.1 know+,=0.3 know=0.3 kommentare=-0.2 korean=0 kotlin=-0.1 kubernetes=0 kullanıyoruz=0
künftig=0 kürzere=0.1 la=-0.3 lancer=0 language=0 larger=-0.1 las=-0.2 lassen=-0.1 last=0 laufen=-0.1
layer=-0.1 layout=0 layouts=-0.2 le=0 leave=-0.3 legacy=-0.1 lembre=-0.2 les=-0.5 less=0.1 lets+make=-0.1
lets+stick=-0.1 lets=-0.5 letter=-0.1 level=0 library=-0.3 licence=-0.1 like+having=-0.1 like=0.4 limits=-0.1
line=0.9 liners=-0.3 lines=-0.3 link=-0.1 lint=-0.2 linter=-0.1 list=-0.4 listens=-0.1 little=-0.2 live=0
local=-0.1 locales=0 locally=-0.1 lockfile=-0.1 lodash=0 log=-0.6 logged=0 logger=-0.1 logging=-0.1
logic+in=-0.2 logic=-0.2 logical=0 login=0 logs=-0.1 long=0.5 longer=0 look=0 looks=0 los=-0.4 lost=0
loudly=-0.1 lowercase=0 luôn=-0.1 línea=0 lời=0.1 machine=0 machines=-0.1 magic=-0.3 mai=-0.1 main=-0.1
maintenant=-0.2 major=0 make+a=-0.1 make+it=-0.1 make+sure=-0.6 make=-0.9 makefile=0 making=0.4 man=-0.1
manager=-0.1 mangles=0.5 manual=0 manually=-0.2 many=0 maps=-0.2 markdown=-0.1 marketing=0 match=-0.4 maven=0
me+,=0.8 me+in=0.1 me+the=0.4 me=3.6 means=-0.1 medical=0 megabyte=0 members=0 memory=0 mention=0
mentioned=-0.1 merge=-0.4 merged=-0.1 merging=-0.2 merk=0.3 mesajlarını=-0.2 messages+short=-0.4
messages+should=-0.1 messages=-1 method=0 methods=0 mich=0.3 migration=-0.2 migrationen=-0.2 migrations=-0.6
migração=-0.1 migreringar=-0.1 mind=-0.1 minimum=-0.1 mir=0 mit=-0.1 mock=0 mocks=-0.1 mode=0 model=0 models=0
modifica=-0.1 modificare=-0.1 modifie=-0.1 modify=-0.1 module=-0.1 modules=-0.1 moi=0 moment=0 money=-0.1
more=-0.1 moved=0 moves=0 much=1.1 mulai+sekarang=0 mulai=0 must+never=0 must+not=-0.1 must=-0.3 my+name=0.3
my=1 más=0.2 nachrichten=-0.1 nachträglich=-0.2 name+is=0.3 name=0.3 named+exports=-0.2 named=-0.2 names=-0.6
naming=-0.1 narrate=0 nas=-0.1 native=0.4 ne=-0.1 nederlands=0.1 nee=0 need+the=-0.1 need+to=0.4 need=-0.4
needs+a=0 needs=-0.4 neighbouring=-0.1 nein=0 neste=0 nested=-0.1 network=0 never+add=-0.1 never+be=0
never+change=0 never+commit=-0.1 never+end=0.3 never+have=0 never+import=-0.2 never+return=-0.3 never+run=-0.3
never+talk=-0.3 never+touch=-0.2 never+use=-0.1 never+want=-0.1 never=0 new+code=-0.1 new+components=-0.1
new+to=0.3 new=-1.5 next+time=-0.1 next=-0.2 nie=-0.3 niemals=-0.1 nigdy=-0.1 nimm=0 no+,=-0.1
no+exceptions=-0.1 no+need=0.4 no+new=-0.1 no+use=0 no=-1.1 nobody=0 node=0 noise=-0.1 nomes=-0.1 non=0.3
nooit=-0.1 noor=0.2 nope+,=0 nope=0 normally=0 not+a=0.5 not+add=-0.1 not+be=-0.1 not+the=-0.1 not+to=-0.2
not+use=-0.1 not=-0.7 note+that=0 note=-0.1 notes=0 nothing=-0.1 now+on=0.4 now=0.4 npm=-0.1 nu=0 null=-0.1
number=-0.1 numbers+in=-0.1 numbers=-0.2 nunca=-0.2 nur=0 não=0 nữa=-0.1 o=-0.1 objects=-0.1 od+teraz=0 od=0
odpowiadaj=0.1 of+the=-0.2 of=-0.7 off=-0.2 ogni=-0.1 oh=0 ok=-0.1 old=0 on+every=0.1 on+the=-0.4 on+use=-0.2
on=-1.3 once=0 one=-1 ones=0 only+ever=-0.1 only+use=0 only=0.3 opaque=-0.1 open+a=-0.2 open=-0.4 openapi=-0.1
option=0 options=0.4 or=0.7 orm=0 orms=0 os=-0.3 other=0 our=-0.5 out+of=0 out=-0.3 output=-0.2 outside=-0.1
over=-1 overwrite=-0.1 own=-0.3 package+,=-0.7 package=-0.8 packages=-0.2 paden=0 page=-0.1 pages=0
pagination=-0.4 pakai=-0.1 paragraphs=0.3 parameters=0 pare=-0.2 parser=0 partagée=-0.2 partir+de=-0.4
partir=-0.4 partout=-0.4 party=-0.2 pas=-0.1 pass=-0.1 passa=-0.1 passed=0 passes=-0.1 path=0 pathlib=0
paths=-0.1 pattern=0 patterns=0 payment=-0.1 pedí=-0.2 per+file=-0.1 per=-0.2 period=0 permission=0 person=0
personal=0 pin=-0.1 pip+,=0 pip=-0.1 place=-0.1 plain=0.5 plan=0.2 plans=-0.1 pleasantries=0.4 please+always=0
please+dont=0.2 please+never=-0.4 please+remember=-0.3 please=-1.1 plików=-0.1 plus=0 pnpm=-0.1 po=0.1
podman=0 poetry=0 poi=0 point=0.9 points=0.3 policy=0 polite=0.5 polsku=0.1 port=-0.2 portuguese=0 português=0
posix=0 possible=0 postgres=-0.2 postman=0 pr+descriptions=-0.1 pr=-0.5 pra=-0.2 practice=0 pre=-0.1
precisa=-0.2 prefer+detailed=1.4 prefer+short=-0.2 prefer+that=0.3 prefer=0.2 prefiro=0 prefix=-0.1
prices=-0.1 primero=-0.2 principle=-0.1 print=-0.1 println=0 private=-0.1 priya=0.2 problem=-0.2 prod=0
product=0 production=-0.1 profile=-0.1 programming=0.3 project=-0.1 projects=0 projede=0 projekcie=0 projekt=0
projektet=0 projet=-0.1 projeto=0 promise=0 properly=-0.1 proposing=0 protected=-0.1 proto+files=0 proto=0
protocol=0 provider=0 proyecto=0 proyek=-0.1 prs=-0.6 pruebas=-0.2 przed=-0.1 préfère=-0.1 public+api=-0.1
public=-0.2 pull+request=-0.2 pull=-0.2 pure=-0.2 pures=-0.1 push=-0.2 pushed=0 pushen=-0.1 pushing=0 put=-0.5
putting=-0.4 py=-0.7 pytest=-0.1 python3=0 python=-0.1 que+no=-0.4 que=-0.8 query=0 question=1.2 queue=-0.3
qui=0 quit=-0.2 quotes=-0.1 ran=0 rascunho=-0.2 rather+than=-0.2 rather=-0.4 raw=-0.1 read=-0.1 reader=1
reading=0 readme=0 real=-0.1 really=-0.1 reasoning=0.8 reasons=0 rebase=-0.1 rebuild=0 recapping=0.9
recette=-0.2 recommend=0.4 recuerda=-0.2 red=-0.1 redirect=-0.5 redux=0 refactors=0 reference=-0.1
reformatting=-0.2 regenera=-0.1 regenerate+the=-0.1 regenerate=-0.1 regression=-0.1 relatieve=0 relative=-0.3
release+branch=-0.1 release=-0.2 released=0 releases=-0.1 remember+:=0.1 remember+that=1.1 remember+to=-0.4
remember=0.9 remind=-0.1 remove=0 repeat=0.1 replica=0 replies=-0.2 reply+to=-1.2 reply+with=0.2 reply=-0.8
repo+,=0 repo=-0.1 repositorio=-0.1 repository=-0.1 reproduces=-0.1 request+bodies=-0.1 request=-0.6
requests=-0.1 requirement=-0.1 requirements=-0.1 rerun=-0.1 reset=-0.4 resolve=-0.6 respond+with=-0.6
respond=0.5 responda=0 responde=0.2 responses=2.6 responsibility=0 respostas=0 respóndeme=0.4 rest=0 restart=0
result=0 retiens=-0.2 retries=0 retry=0 return+null=0 return=-0.4 returned=0 reuse=0 reversible=0 revert=0
review+comments=-0.7 review=-0.8 reviewed=0 revisión=-0.2 rewrite=0 rg=0 ricorda=-0.1 rid=0 right=0
rispondimi=0.1 rode=-0.1 rodeos=1.4 root=-0.1 route=0 row=0 ruff=0 rule+to=0 rule=-0.2 run+the=-0.6 run=-1.2
runner=0 running+the=0 running=-0.1 rust=0.3 réponds=0 réponses=0.1 safer=-0.1 said=-0.2 sam=0.1
same+commit=-0.1 same=-0.1 sandbox=-0.1 sanitise=0 say=0 saying=1.2 schema=-0.1 schon=-0.2 schreiben=-0.1
schrijven=0 scratch=0 screen=1 screenshot=0 script=-0.1 scripts=-0.1 scrivi=-0.1 se=-0.2 sebelum=-0.1 second=0
seconds=-0.3 secrets=-0.1 section=-0.1 security=-0.1 see+a=-0.1 see=-0.1 seed=0 sekarang=0 selalu=-0.1
semicolons=-0.1 sempre=-0.2 semver=-0.1 send=0 senza=-0.2 separate=0 separately=-0.2 server=0 service=-0.1
services=-0.1 set=0 setting=0 settings=-0.1 several=0 share=0 shared+branch=-0.1 shared=-0.3 shims=0 ship=-0.1
shipped=0 short=0.9 should+always=-0.3 should+be=-0.2 should+check=0 should+never=-0.1 should+not=-0.1
should+use=0 should=-1 shouldnt+be=-0.2 shouldnt=-0.2 show=0.3 sibling=0 side=0 siempre=0.4 sign=-0.2
silence=-0.1 silent=0 silently=-0.1 simple=0.3 simples=0 simplest=0 sin=1.2 since=0 single+quotes=-0.1
single=-0.1 site=0 size=-0.1 skip+the=0.4 skip=0.4 skipped=0 sleep=0 slow=0 small=-0.3 smettila=-0.2
snake+case=0 snake=0 snapshot=-0.1 snapshots=0 so+dont=0 so+never=0 so=0.9 sofort=0.1 someone=0 something=-0.2
sonra=-0.1 sorry=1.3 sort=-0.2 source=-0.1 space=0 spaces=-0.1 spanish=0.1 speak=0 speaker=0.4 spec=-0.1
specific=0 spelling=0 sql=-0.1 squash=-0.1 src=-0.1 stable=0 stack=-0.2 stage=0 staging=-0.1 standard+is=-0.1
standard+library=-0.1 standard=-0.1 standardising=-0.1 start=0.9 started=0 starting=0 startup=0 stash=-0.1
state=-0.3 statements=-0.2 statt=0 stay=-0.2 stderr=0 step=1 stick+to=-0.1 stick=-0.2 stop+adding=-0.4
stop+putting=-0.4 stop+using=-0.1 stop=2.5 store=-0.1 straight=0 strict=0 strictly=-0.1 string=0 strings=-0.2
structured=0 structures=-0.3 stuff=0.3 style=-0.1 styles=0 styling=-0.1 subas=-0.1 subject=-0.1 sudo=0
suffix=0 sugar=0.2 suite=-0.1 summary=0 support=-0.2 supposed=-0.1 sure+to=-0.1 sure+you=-0.1 sure=0.5
surprising=-0.1 swallow=-0.3 switch=-0.2 switched=-0.1 sydney=0.3 sync=0 system=0 tabbar=0 table=-0.3
tables=0.5 tabs=-0.2 tagging=0 tags=-0.1 tailwind=-0.1 take=0 talk+to=-0.3 talk=0.7 target=-0.2 targets=0
task=-0.2 tdd=-0.1 te=0 team=-0.2 technical=0.5 tell+me=1 tell=0.7 telling=0 temp=-0.1 template=-0.1
tenant=-0.4 tend=0 teraz=0 terminal=0.5 terminology=0 ternaries=-0.1 terraform=-0.1 tes=-0.1 test+files=-0.1
test+that=-0.1 test=-1.1 testify=0 testleri=-0.1 tests+,=-0.1 tests+in=-0.1 tests+should=0 tests=-1.6
testy=-0.1 texcuser=1.8 text=0.5 than=-0.4 thanks=0 that+,=-0.1 that+again=0 that+are=-0.1 that+before=0
that+cant=-0.2 that+every=0 that+the=-0.2 that+we=-0.3 that+works=-0.1 that+you=0.4 that=-0.4 thats=0
the+api=-0.1 the+build=-0.1 the+changelog=-0.1 the+client=-0.1 the+code=-0.5 the+commit=-0.2 the+core=0
the+database=-0.4 the+docs=-0.4 the+domain=0 the+e2e=0 the+file=-0.1 the+files=-0.1 the+formatter=-0.1
the+future=-0.1 the+generated=0 the+gh=0 the+licence=-0.1 the+linter=-0.1 the+lockfile=-0.1 the+main=-0.1
the+only=-0.1 the+project=0 the+proto=0 the+public=-0.1 the+readme=0 the+release=-0.1 the+repo=-0.1
the+repository=-0.1 the+same=-0.1 the+schema=-0.1 the+service=0 the+shared=-0.1 the+staging=-0.1
the+standard=-0.1 the+task=-0.1 the+team=-0.1 the+template=-0.1 the+tests=-0.1 the+ticket=-0.2 the+type=-0.2
the+types=-0.1 the+user=-0.1 the+virtualenv=0 the+way=0 the+whole=-0.1 the+wrapper=0 the=-2.9 their+own=0
their=0 them=0.3 theme=0 then=-0.1 there+is=0 there=-0.1 theres=0 these=0 they=-0.2 thin=-0.1 thing=-0.1
things=0 think+its=-0.1 think+we=0 think=0.2 third+party=-0.2 third=-0.2 this+codebase=-0.1 this+is=-0.1
this+project=0 this+repo=0 this=-0.5 those=-0.1 though=0 thought=-0.1 thread=-0.6 through+the=-0.1
through=-0.2 throughout=-0.1 throw=0 thumb=0 thử=-0.1 ticket=-0.2 time+you=-0.1 time=1.7 times=-0.1
timestamp=-0.1 timestamps=-0.1 tipos=-0.1 titles=0 tiếng=0.1 to+a=-0.5 to+always=-0.2 to+ask=0 to+avoid=-0.1
to+be=0.2 to+change=-0.1 to+do=0.2 to+format=0 to+get=-0.1 to+keep=-0.2 to+me=0.8 to+never=-0.2 to+run=-0.1
to+say=-0.1 to+see=-0.1 to+stay=-0.2 to+stop=-0.2 to+the=0.4 to+touch=-0.1 to+update=-0.1 to+use=-0.2
to+write=0 to=-2.1 todo=-0.3 todos=0 tokens=0 told+you=-0.2 told=-0.2 tomasz=0.1 too=1.1 tools=0 top=0
touch+the=-0.2 touch=-0.3 touched=0 touching+the=-0.5 touching=-0.5 toujours=0 traces=-0.2 trailing=0
transaction=-0.1 translated=-0.1 translations=0 treat=-0.2 trivial=0 trunk=-0.1 truth=0 try+catch=-0.4
try+to=-0.1 try=-0.7 trước=-0.1 trả=0.1 ts=0 tudo=-0.2 twenty=0.3 twice=0 two=0.8 txt=-0.1 tym=0
type+checker=-0.2 type+hints=-0.1 type=-0.7 typed=0 typen=-0.1 types=-0.4 typescript=0 typically=0 tz=0 tú=1.4
türkçe=0.1 từ+giờ=0.1 từ=0.1 ugh=0 ui=-0.1 uma=-0.1 un=0 una=-0.1 under=-0.5 union=0 unit+tests=-0.2 unit=-0.2
unittest=0 unless=-0.1 unrelated=0 unreleased=0 unsure=-0.1 unwrap=0 up=-0.1 update+the=-0.2 update=-0.2
updated=-0.1 urls=-0.1 uruchamiaj=-0.1 us+to=-0.1 us=-0.1 usa=0 usamos=0 use+bun=0 use+classes=-0.1
use+default=-0.1 use+pip=0 use+tailwind=-0.1 use+the=-0.4 use+uv=0 use+yarn=0 use=-0.7 used=0 useless=0
user+facing=-0.1 user=-0.4 users=-0.1 uses=-0.1 usiamo=0 using+the=0 using=-0.3 usually=0 utc=-0.1 utilise=0
utils=-0.4 uuids=0 uv=-0.1 używaj=0 używamy=0 v1=0 v2=0 validate=0 validation=-0.1 validierung=0 values=0
van=-0.3 vanaf=0 var=-0.1 variable=-0.1 variáveis=-0.1 vars=-0.1 vault=0 vendor=-0.1 vendored=-0.1 venv=-0.1
ver=0.1 verbose=0.1 verify=-0.1 versehen=-0.1 version=-0.1 versions+in=-0.1 versions=-0.1 verwende=0 vez=-0.1
via=-0.1 views=-0.1 virtualenv=0 vitest=-0.1 việt=0.1 voortaan=0.1 vpn=0 w=0 wachtwoorden=-0.1 want+any=-0.1
want+to=-0.1 want+you=-0.1 want=0.4 warnings=-0.3 was=0 watcher=0 way+we=0 way=0.2 we+agree=-0.2
we+always=-0.2 we+deploy=-0.2 we+do=-0.1 we+dont=-0.3 we+have=0 we+keep=0 we+must=0 we+never=-0.2 we+only=-0.2
we+should=-0.1 we+shouldnt=0 we+use=-0.1 we+want=0 we+write=0 we=-2.2 webhook=-0.5 webhooks=-0.3 wed=-0.1
well=0 werden=-0.2 were=-0.2 weve=-0.1 what+the=-0.1 what+you=1.1 what=0.8 when+i=0.4 when+you=1.9
when+youre=-0.1 when=1.4 whenever+you=0.3 whenever=0.3 where=-0.1 wherever=-0.2 which=0.3 while=0 who=0
whole=-0.1 why+are=0 why+did=-0.1 why+do=0.8 why=0.5 widen=0 windows=0 wir=-0.1 wire=0 with+a=0 with+me=1.1
with+the=-0.8 with=-1 within=-0.3 without+a=-0.1 without+asking=-1.2 without=-2.2 words=0.4 work=-0.7 worker=0
works=-0.1 workspace=0 workspaces=0 would=-0.1 wrap=-0.1 wrapped=0 wrapper=0 write+a=-0.2 write+comments=-0.1
write+tests=-0.1 write+the=-0.2 write=-0.3 writing+a=-0.2 writing=0.9 written=0 wrong=0.2 wygenerowanych=-0.1
y=1.4 ya=0 yaml=0 yarn+,=0 yarn=-0.3 yaz=-0.2 years=0.3 yerine=0 yes=0 yet=0 you+add=0 you+always=0.4
you+are=1.4 you+can=-0.2 you+change=-0.1 you+changed=-0.1 you+didnt=-0.4 you+dont=0.3 you+finish=-0.1
you+have=-0.1 you+keep=0.5 you+need=-0.6 you+not=-0.1 you+push=-0.1 you+run=0 you+should=-0.1 you+stop=0.1
you+talk=1 you+to=-0.5 you=1.1 your+answers=0.8 your+replies=0.6 your=4.1 youre+done=-0.1 youre+unsure=-0.1
youre=-0.4 yourself=-0.2 zaman=-0.1 zamiast=0 zawsze=-0.1 zetten=-0.1 zmieniaj=-0.1 zod=-0.1 zone=0.3 à=-0.2
ändra=-0.1 çalıştır=-0.1 écris=-0.2 önce=-0.1 überall=-0.2 đừng=-0.1 а=0 без=-0.1 больше=-0.2 в=0
використовуй=-0.1 впредь=0.1 вручную=-0.1 все=-0.1 всегда=-0.1 відповідай=0.3 відтепер=-0.1 говорил=-0.1
до=-0.1 добавлять=-0.2 додавай=-0.1 должны=-0.1 експорти=-0.1 же=-0.1 завжди=0.2 запомни=-0.2 запросы=-0.1
запускай=-0.1 змінюй=-0.1 и=0.1 идти=-0.1 из=-0.2 извинений=0.1 используем=0 используй=0 к=-0.2 каждой=-0.2
каждый=-0.1 классы=0 клиент=-0.1 комментарии=-0.2 коммитом=-0.1 коммить=-0.2 короче=0.1 линтер=-0.1 лише=-0.1
мені=0.3 мне=0 моего=-0.2 момента=-0.1 мы=0 міграції=-0.1 на=-0.1 не=-0.5 нет=0 никогда=-0.1 нових=-0.1
ніколи=-0.1 отвечай=0.1 перед=-0.1 перестань=-0.2 пиши=-0.1 по=0 правь=-0.1 проекте=0 разрешения=-0.2
релизы=-0.2 русски=0 с=-0.1 сгенерированные=-0.1 собираются=-0.2 старі=-0.1 строке=-0.2 тегов=-0.2 тести=-0.1
тесты=-0.1 только=-0.2 українською=0.3 файлы=-0.1 функцій=-0.1 через=-0.1 что=-0.2 эндпоинт=-0.1 этого=-0.1
этом=0 я=-0.1 іменовані=-0.1 أجبني=1.3 استخدم=0 الآن=0.7 المسارات=0 المشروع=0 الملفات=-0.6 المولدة=-0.6
النسبية=0 بالعربية=1.3 تعدل=-0.6 دائما=0 في=0 لا=-0.6 من+الآن=0.7 من=0.7 هذا=0 अब+से=0 अब=0 इस=-0.1
इस्तेमाल=-0.1 कमिट=-0.1 करो=-0.1 का=-0.1 चलाओ=-0.1 जवाब=0.1 टेस्ट=-0.1 दो=0.1 पहले=-0.1 प्रोजेक्ट=-0.1 में=0
से=-0.1 हमेशा=-0.1 हिंदी=0.1 い+で=-0.2 い=-0.2 う=-0.1 え=0.2 か+ら=0 か=0 く+だ=0 く=0.2 け=-0.1 こ+れ=0 こ=-0.1 さ+い=0
さ=-0.1 し+て=0 し=0 す+る=-0.1 す=-0.2 ず=-0.1 た=-0.1 だ+さ=0 だ=0 っ=-0.1 て+く=0.1 て=0.1 で=-0.2 と=-0.1 ど=-0.1 な+い=-0.2
な=-0.2 に=-0.4 の=-0.1 は+コ=-0.3 は=-0.1 ま=0 も=-0.1 や=0 よ=-0.1 ら+は=0 ら=0 る=-0.2 れ+か=0 れ=0 わ=-0.1 を=-0.2 ァ=0 イ=0
ェ=0 ク=0 コ=-0.3 シ=-0.1 ジ=0 ス=-0.1 タ=-0.1 ッ=-0.2 テ=-0.1 ト+を=-0.3 ト=-0.3 フ=0 プ=-0.1 ミ=-0.1 メ=-0.2 ュ=-0.1 リ=-0.1
ル=0 ロ=0 ン=-0.2 ー=-0.1 一+律=-0.1 一=0.6 不+要=-0.1 不=-0.2 严=0 个=0 中=0.2 了=0 事=0.2 些=0.7 交=-0.2 今+后=0.6 今+後=0.1
今=0.7 从+现=0.1 从=0.1 代+码=-0.1 代=-0.1 以+后=0.1 以=0.1 们=0 件=-0.1 住=-0.1 使+用=0 使=-0.2 俗=0.7 信+息=-0.2 信=-0.2
修+改=-0.2 修=-0.2 個=0 候=0.7 先=-0.1 再=0 写=-0.1 别+再=0 别=0 到=-0.2 前+に=-0.2 前=-0.3 加=-0.2 化=0 印=-0.1 口=0 只=-0.1
后=0.7 回+答=0.3 回=0.4 团=-0.1 在+开=0.1 在=0 型=-0.1 增=-0.1 处=-0.3 复=0.2 始=0.1 完=0 実=-0.1 对=0 対=0 專=0 常=-0.1 库=-0.1
开+始=0.1 开=0.1 式=-0.1 录=-0.1 律=-0.1 後+は=0.1 後=0.1 循=-0.1 必=-0.1 志=-0.1 息=-0.2 成=-0.1 我=1 户=-0.1 所=0 手=0.7
打=-0.1 据=-0.1 接=-0.1 提+交=-0.2 提=-0.2 改=-0.2 放=-0.1 数=-0.1 文+回=0.3 文=0.1 新=0.6 日=0 时=0.7 明=-0.1 是=0.7 書=-0.2
有=0 期=-0.1 本=0.2 权=0 格=-0.1 案=0 模=0 次=0 歉=0.2 止=-0.1 毎=-0.1 每=0 永=0 注=-0.1 测+试=-0.2 测=-0.2 点=0.1 现+在=0.1 现=0.1
理=-0.1 生+成=-0.1 生=-0.1 用+英=0 用=-0.1 的=0.7 目=-0.1 直+接=-0.1 直=-0.1 短=0.3 码=-0.1 示=-0.1 禁+止=-0.1 禁=-0.1 移=-0.1
答=0.5 简=0.1 类=-0.1 絶=0 編=0 终=0 统=-0.1 能=-0.1 英+文=0 英=-0.1 范=-0.1 行=-0.1 要=-0.3 规=-0.1 解=0.7 言=-0.1 語+で=0 語=0
记=-0.1 试=-0.2 说=-0.1 请=0.8 跑=-0.1 跟=0.2 迁=-0.1 过=-0.1 运=0 返=0.2 这=0 远=0 這=0 通=0.7 遍=-0.1 道=0.2 遵=-0.1 都+用=0
都+要=-0.1 都=-0.1 释=0.6 里=-0.1 鉴=0 队=-0.1 集=0 项=0 须=0 게=0.5 고=0 국=0.2 기=-0.1 는=-0.1 니=0 답=0.7 대=0.1 돌=-0.1 된=0
려=-0.1 로=-0.2 를=-0.1 린=0 마=-0.1 말=0 매=0 먼=0 밋=-0.1 번=0 변=0.5 부=-0.2 사=-0.1 상=0.4 생=0 서=0 석=-0.2 성=-0.3 세+요=0.5
세=0.5 수=0 스=-0.1 실=0 써=0 아=0 앞+으=0 앞=0 야=0 어+로=-0.1 어=-0.1 에=-0.1 영=-0.2 요=0.5 용=-0.1 으+로=0 으=0 은=-0.3 을=0
이=-0.2 일=0 입=-0.1 작=-0.2 저=0 전=-0.1 절=0 접=0 정=0 제=-0.2 젝=0 주=0.3 줘=0 지+마=-0.1 지=-0.1 직=0 짧=0.5 커=-0.1 타=-0.1
터=-0.2 테=-0.1 트+를=-0.1 트=-0.2 파=0 프=0 하+지=-0.1 하=-0.2 한=0.2 항+상=0.4 항=0.4 해=0.5 행=0
`;
