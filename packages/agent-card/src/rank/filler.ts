// Words that say nothing of what an agent does, in lower case and without accents.

const setOf = (...lines: string[]): ReadonlySet<string> => new Set(lines.join(" ").split(" "));

/** Grammar and courtesy, which count for nothing. Of other languages, only what is no English word. */
export const FILLER = setOf(
  "a an the this that these those some any each every all both either neither no not none other another such same",
  "i me my mine myself we us our ours you your yours he him his she her hers it its itself they them their theirs",
  "someone somebody something anyone anybody anything everyone everything nobody nothing one ones",
  "who whom whose what which when where why how whether whoever whatever whichever there here",
  "am is are was were be been being do does did doing done have has had having",
  "can could may might must shall should will would cannot ought let lets",
  "s t d m ll re ve don doesn didn isn aren wasn weren couldn shouldn wouldn",
  "and or but nor so if then than because as while although though also too very just only quite really rather",
  "of to in on at by for with without from into onto about around over under between through during within",
  "up down out off again ever more most much many few less please kindly thanks thank yes ok okay etc",
  // German, French, Spanish, Portuguese, Italian, Dutch and Russian.
  "der das den dem des ein eine einen einem einer und oder ist sind ich mir mich mein meine du wir sie es wer wie",
  "wo kann kannst konnen bitte fur mit von zu zum zur im auf aus bei nicht jemand",
  "le la les l un une et ou est sont je j moi mon ma mes tu vous nous il elle qui que qu quoi quel quelle de au aux",
  "en dans sur pour avec ce cette ne pas peut peux quelqu",
  "el los las una unos y o yo mi quien cual como por para con del al lo se su puede puedes alguien favor",
  "um uma e eu meu minha quem qual da na em pode voce alguem di che chi gli della puo het een ik mijn voor",
  "и в во на с со по к у о об из за для от не ли я мне мой ты вы мы он она это кто что как где какой может пожалуйста",
  // Chinese, Japanese, Korean and Thai.
  "的 了 吗 嗎 呢 吧 啊 我 你 您 他 她 它 我们 我們 我的 你的 是 在 有 和 与 與 或 把 给 給 请 請 请问 請問 谁 誰 什么 什麼 怎么 怎麼",
  "怎么样 怎麼樣 如何 这 這 那 这个 這個 那个 那個 一 个 個 一个 一個 一下 一些 能 会 會 可以 能够 想 要 我想 我要 需要 帮 幫 帮助 幫助 帮忙 人",
  "の は が を に へ と で も や か ね よ な だ た て し から まで です ます ません ですか ますか する した して しま ている いる ある",
  "くだ さい ください 下さい できる でき この その これ それ どの どこ なに 何 私 誰か 願い お願い お たい くれる",
  "나 저 내 제 이 그 누가 누구 무엇 좀 수 있는 있나요 주세요 해주세요 합니다 입니다",
  "และ หรือ ที่ ของ ใน เป็น มี ได้ ให้ ไหม ครับ ค่ะ คะ ฉัน ผม คุณ ใคร อะไร ช่วย การ หน่อย นี้",
);

/** The words in which anything is asked for. They tell matches apart, but make none by themselves. */
export const ASKING = setOf(
  "agent assistant bot service tool skill thing able capable good best hi hello hey",
  "find get give show tell ask look need want like wish try help know make use using handle provide take go",
);
