/**
 * Words that any job's messages use, and that tell nothing private. They are compared by stem. A word that is missing
 * only sends more prose to the judge. Leave out words of health, the body, family, belief, crime, wealth and security.
 */
export const OFFICE_WORDS = `
a an the and or but nor so yet if then else than as because since unless until till while whereas whether although though
however therefore also too either neither both each every all any some none no not yes only just even still already again
once twice ever never always often soon now later earlier early late today tomorrow tonight yesterday here there where
when why how what which who whom whose whatever whichever whenever this that these those such same other another otherwise
i me my mine myself we us our ours ourselves you your yours yourself he him his she her hers it its itself they them their
theirs one anyone someone everyone nobody anything something nothing everything s t d ll m re ve e g ie eg etc ok okay fyi
am is are was were be been being do does did done doing have has had having will would shall should can could cannot may
might must don doesn didn isn aren wasn weren haven hasn hadn won wouldn couldn shouldn
about above across after against ahead along among apart around at before behind below beside between beyond by down
during except for from in inside instead into near of off on onto out outside over past per plus regarding through to
together towards under up upon via with within without
zero two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred thousand half first
second third last next previous prior final single more most less least fewer few many much several enough extra further
monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun january february march april june
july august september october november december jan feb mar apr jun jul aug sep oct nov dec st nd rd th
day night nightly week weekend month year hour minute morning afternoon evening date time moment meanwhile meantime
hello hi dear thanks thank please sorry apologies regards welcome glad happy pleased afraid unfortunately appreciate
kindly cheers noted understood good great fine well best better sure certainly indeed exactly right correct true
able unable possible impossible available unavailable ready clear plain simple simply quick quickly prompt promptly direct
directly current currently new latest original usual normal standard regular actual actually really quite rather very
exact full fully whole total complete relevant necessary needed required valid invalid wrong incorrect proper formal
official separate specific general main overall own accordingly alternative different similar existing remaining pending
outstanding above following attached fair reasonable suitable acceptable sufficient low lower lowest high higher highest
accept acknowledge act action add address adjust advise agree agreement allow amend answer apply approve approval approver
arrange arrive ask assume attach await base begin book bring call cancel carry cause change check choose choice clarify
close come comment confirm confirmation consider contact continue copy count cover deal decide decision decline deliver
describe detail discuss disregard end enquire ensure enter expect explain fill find found finish fit follow forward get got
give gave given go goes going went gone handle hear heard help hope ignore include inform information intend issue keep
kept know knew known leave left let like list look make made match mean meant meet met mention miss move name need note
notice notify offer open pass place plan point prefer prepare proceed process propose proposal provide put query question
raise reach read reason receive receipt recommend record refer reference refuse refusal reject relate rely remain remind
repeat replace reply report request require resend resolve respond response resubmit result return review revise run ran
say said see saw seen seem send sent set settle share show shown sign stand stood start state stay stop submit suggest
suit summary supply support take took taken tell told think thought treat try turn understand update use verify wait want
wish withdraw work write wrote written
agent party parties team side behalf owner matter thing way part step item line case option status terms rule policy
message mail email file table entry figure number amount price rate cost quote order job task business purpose basis
discount long short concern unsuitable publish private confidential disclose external unverified unrelated favour favor
absolutely accurate achieve advance agreed alone amendment anyway anywhere apparently appear applicable appropriate approach
approximately aside aspect assist assistance assure attempt attention authorise authorize authority automatically avoid aware
basic become benefit bit brief briefly bring certain chance chase cheap cheaper circumstances clearly colleague combine
comfortable commit commitment compare complete comply concerning conclude consistent constraint contain content context
convenient cooperate correctly course create currently deadline decided default definitely delay depend determine difference
difficult discrepancy double due earliest easy effect effort eligible else enable entire equal error especially essential
establish estimate event everyone evidence example exceed except exception exist extend extent fact fail far feasible feedback
feel finalise finalize firm fix flag flexible focus form free fresh function gap generally goal grant grateful guarantee
happen hard held helpful hold honour honor idea ideal identify immediate immediately important improve inclusive increase
indicate individual initial input instruct instruction interest internal involve itself join keen kind lack large larger
latter lead learn level likely limit link little log lot maintain manage manner maximum meantime merely method middle mind
minimum mistake modify mostly mutual namely necessarily negotiate neutral nevertheless none normally obtain obviously occur
omit opportunity opinion oppose outcome overview particular particularly patience perfect perfectly perhaps permit permission
period persist personally plenty position possibility practical precise precisely preference present presumably prevent
previously priority probably problem procedure produce progress promise properly protect provisional purely pursue
qualify range raise ready reasonably recent recently recheck reconfirm reconsider reduce reflect regard regardless regret
reissue release relevant reliable remainder remove renew reopen rest restate restrict retain retract retry revert rough
roughly route routine satisfy schedule scope seek select sense sensible serve shortly significant similar simpler situation
slight slightly small smaller sole solely solution solve somewhat sort sound source spare speak specifically specify split
stage straight straightforward strictly subject subsequent succeed success successful sum supersede suppose thereafter
thorough throughout thus timely tight touch track trust type typo ultimately unchanged unclear understandable unit
unlikely unnecessary unusual upfront urgent useful usually value various version view visible volume warn welcome wherever
whilst wide willing wonder word workable worth wrap
buy bought purchase sell sold stock unit quantity delivery invoice pay paid payment budget discount counter vendor supplier
personal gladly happily kindly promptly sadly regrettably unfortunately honestly frankly ideally
seller buyer finance approver list listed catalogue code account
arrival departure depart land flight ticket hotel room car van driver collect drop load dock site office desk visit visitor
meeting diary calendar slot noon midday pm deadline cutoff overnight daily weekly monthly yearly annual advance onward
paper paperwork document form page sheet copy attachment letter draft template column row format field sample test real
lodge reconcile remark signature unsigned signed stamp label pack packing ship shipment freight pickup batch rebook
customer client colleague manager staff company department supplier dearer dear expensive fee charge balance net gross waive waiver
fare exchange size usage assign threshold mix
big bigger biggest data criterion criteria disagree pattern category class switch affect clash save alongside untouched
round back upcoming longer shorter movement history outgoing incoming fly flies passenger display hire
`;
