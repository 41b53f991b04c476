import { anyOf } from './pattern.js'
import type { Lane } from './types.js'

/** Wording that speaks for a lane. With `about`, it counts only in a request on that subject. */
export interface Cue {
  weight: number
  pattern: RegExp
  about?: 'science' | 'software'
}

const cue = (weight: number, english: string, chinese: string, about?: Cue['about']): Cue => ({
  weight,
  pattern: anyOf(english, chinese),
  about,
})

const execution = [
  cue(
    5,
    `[a-z]+(error|exception), error(?=[:[]), traceback, stack ?trace, segfault*, segmentation fault, core dumped, panic(s|ked)?,
    out of memory, oom, crash*, e(noent|acces|conn*|addrinuse), exit(s|ed)? (with )?code, permission denied, not found,
    deadlock*, memory leak*, flaky, refactor*, debug, implement, undefined (reference|symbol), (won't|doesn't) (compile|build|start)`,
    `报错, 崩溃, 闪退, 白屏, 乱码, 死锁, 死循环, 内存泄[漏露], 显存~(爆|不够|不足|溢出), 跑不起来, 跑不通, 起不来, 重构, 调试, 修复, 修一下, 修好,
    修掉, 实现一[个下], 段错误, 抛~异常`,
  ),
  cue(
    3,
    `fix*, repair, troubleshoot*, broken?, breaks, hangs?, hanging, freezes, stuck, tim(es|ed|ing) out, bugs?, migrate, upgrade,
    rewrite, integrate, automate, containeri[sz]e, dockeri[sz]e, paralleli[sz]e, set up, wire, hook ~ up, speed up, optimi[sz]e,
    (not|stopped|isn't|doesn't|don't) work*, does nothing, (this|it|that) (fails?|failing|failed)(?! to), mismatch, but not (in|on), never gets, (i'm|i am|keep) getting, deduplicate, hang, track (it |this )?down, get ~ (working|running|passing|green)`,
    `排查, 卡住, 卡死, 卡在, 没反应, 无响应, 不生效, 没生效, 不工作, [连装]不上, 打不开, 挂了, 超时, 升级, 优化一下, 改写, 重写, 接入, 集成,
    搭建, 搭一?个, 实现, 开发一?个, [不没]到, 乱了, 写一?个~(脚本|程序|工具|函数|接口|爬虫|服务|页面|测试)`,
  ),
  cue(
    3,
    `fail*, errors?, throws?, wrong, incorrect*, can't, cannot, won't, unable, never, keeps?, stop(s|ped), slow*, faster, rejected, refused,
    returns?, [45]\\d\\d, empty, blank, twice, why, no longer, instead of,
    (^|and |then )(add|build|write|create|make|port|convert|split|extract|replace|resolve|extend|support|handle|clean up|finish)`,
    `失败, 错误, 出错, 异常, 不对, 不了, 无法, 太慢, 很慢, 为什么, 退出, 没执行, [45]0\\d, 加[一个上], 增加, 添加, 新增, 支持, 迁移, 拆分, 封装,
    补上, 写个, 改造`,
    'software',
  ),
]

const reasoning = [
  cue(4, `(fails?|failed|failing) to (transfer|generali[sz]e|converge|learn|scale)`, `(迁移|泛化)不(过去|了|好)`),
  cue(
    5,
    `(competing|rival|alternative|possible|plausible|likely|other) (explanations?|causes|reasons), hypothes[ei]s, confound*,
    caus(al|ation|ality), falsif*, tell apart, attribut(ed|able) to, fundamental(ly)? limit*, in principle, spurious,
    devil's advocate, (what|which) experiment, identifiab*, what (could|might|would) explain, accounts? for`,
    `因果, 混杂, 归因, 证伪, 机理, (什么|哪些|几种|几个)~(假设|解释), 根本性, 原理上, (怎么|如何)(理解|解释|解读), 说明了?什么, 说得通, 意味着什么`,
  ),
  cue(
    4,
    `why, how come, how is (that|this) possible, what('s| is) (going on|happening|behind|driving|causing), explain*, explanations?,
    interpret, make sense, diagnos(e|is), (root|underlying|real) (cause|reason), bottleneck, mechanism (by|behind), due to,
    what does (that|this|it) (tell|mean|say|imply|suggest), what am i missing, artifacts?, artefacts?, shortcuts?, memori[sz]*,
    or (just|merely|only|simply|is it|from), (coming|comes?) from, rather than, think through, distinguish, disentangle, be behind,
    responsible for, what (causes|drives|limits), reading this right, abandon, really (learn*|understand*)`,
    `为什么, 为何, 为啥, 原因, 根因, 怎么回事, 咋回事, 瓶颈, 到底是, 究竟是, 还是(只是|仅仅|因为), 是~还是, 导致, 造成, 解释, 分析一下, 站得住,
    捷径, 功劳, 症结, 怎么区分, 问题出在`,
    'science',
  ),
  cue(
    2,
    `but, yet, while, although, despite, plateau*, collaps*, spikes?, worse, drops?, degrad*, flat, hurts?, surprising*, odd*,
    strange*, unexpected*, paradox*, oscillat*, saturat*, opposite, overfit*, diverg*, suspect, i think`,
    `但, 却, 反而, 居然, 竟然, 下降, 变差, 上不去, 不收敛, 震荡, 反常, 矛盾, 奇怪, 怀疑, 失效`,
    'science',
  ),
]

const evidence = [
  cue(
    6,
    `literature, lit review, deep research, related work, prior (work|art|research), state[- ]of[- ]the[- ]art, sota,
    meta-?analys[ie]s, systematic review, bibliograph*, fact-?check*, consensus (on|about|among), scientific consensus,
    referee*, peer[- ]review*, retract*, (original|primary|credible|reliable) sources?, survey(?! (data|results|form|responses)),
    (research|evidence|science|studies|trials|papers|experts) ~ (says?|shows?|suggests?|finds?|conclude|support),
    (review|critique|read|assess|evaluate|summari[sz]e|appraise|compare) ~ (papers?|preprints?|manuscripts?|study|studies|submission|arxiv),
    (paper|source) search, (find|search|collect|gather|look for|look up|recommend|which|any) ~ (papers|studies|publications|sources|references|articles|trials),
    (what('s| is)|how \\S+ is) the evidence, reading list, according to ~ (research|studies|surveys|papers), (has|have) (anyone|anybody|people|others) (\\S+ )?(published|studied|tried|done|shown|looked), (^|and |to )research,
    (recent|latest|current|existing|published) (\\S+ )?(work|research|advances|progress|developments|findings|studies), what('s| is) known, what do we know (about|of),
    (verify|check|vet|trust|confirm) ~ (articles?|blog post|news|op-?ed|essay|quot(e|ation)s?|citations?|references|press release), before i (cite|quote),
    is (any of |all of )?(this|that) (true|accurate)`,
    `文献, 综述, 调研, 研究(现状|进展|成果|表明), 最新(进展|研究), 前沿, 相关工作, 代表性?(工作|作), 审稿, 精读, 撤稿, 出处, 事实核查, 属实, 辟谣,
    学界, 学术界, 荟萃, 元分析, 临床试验, 有(没有)?人(做|研究|发表), 深度研究, (现有|已有|相关)研究, (找|查|搜|检索|推荐|整理|总结|评价|评审|解读|读)~(论文|研究|文章|资料)`,
  ),
  cue(
    3,
    `evidence, cit(e|ed|ations?), refs, held up, historians, economists, scientists, sources, sourced, references, papers, studies, preprints?, arxiv, doi, rcts?, trials(?! of tuning), journals?,
    is it true, well[- ]supported, published, press release, news, landscape, who proposed, researchers, according to, who has (worked|studied), how strong is, (the|any) evidence, surveys, findings (from|on), reading list, up to (date|speed) on, who first, debunk*, publications`,
    `论文, 证据, 来源, 引用, 依据, 顶会, 期刊, 共识, 核实, 查证, 求证, 报道, 说法, 必读, 是真的吗, 研究`,
  ),
]

const transfer = [
  cue(
    7,
    `borrow* ~ (from|ideas?), cross-?(domain|disciplin*|field|pollinat*), interdisciplin*, inspir(ed|ation), analog(ue|y|ies|ous), novelty, novel(?! about|$),
    (other|another|different|neighbou?ring|adjacent|unrelated) (fields?|disciplines?|areas of), carr(y|ies) over, repurpos*, transplant*,
    (ideas?|techniques?|concepts?|tricks?|insights?|lessons?|principles?|something|notion of ~) from, teach us, (can|could) we learn from, look* outside, taking cues, (import|bring|port)ing ~ from ~ into, drawing on, steal,
    (be|been) (adapted|applied|transferred|ported|extended|carried) (to|for|in), same (trick|idea|principle|approach) ~ (work|apply|help),
    (take|bring|apply*|adapt*|port|transfer|import|use) ~ (idea|concept|notion|principle|technique|trick|approach|theory)s? ~ (to|into|for),
    (propose|invent|suggest|devise|come up with|brainstorm) ~ (new|original|unconventional) (\\S+ )?(method|mechanism|architecture|approach|idea|loss|objective)s?`,
    `借鉴, 借用, 跨(领域|学科|界), 启发, 灵感, 创新, 新颖, 类比, (其他|其它|别的)(领域|学科), 新(机制|方法|思路|点子), 搬到, 挪到~(假设|成立|可行), 套用, 嫁接,
    (思想|思路|机制|理论|方法|做法|技巧|这套|理念)~(用到|用在|用于|应用|迁移|引入|移植|推广|拿来)`,
  ),
  cue(
    5,
    `(could|would|can|might|will|does) ~ (from|used in) ~ (work|help|apply|transfer|translate), adapt* ~ (to|for), bring ~ (over )?to,
    (treat|frame|cast|view|recast) ~ as an? ~ problem, (can|could) (we|i) (apply|transfer), apply* ~ (from|used in) ~ to, equivalent of`,
    `(能不能|能否|可以|可不可以)~(用到|用在|用于|应用|迁移|引入|移植), (用到|迁移到|引入到?|移植到)~(可行|行不行|成立|吗), [里中]的~(适不适合|适用)`,
  ),
  cue(
    4,
    `^(could|can|would|might) ~ (work (for|in|on)|suit|give us|make sense (for|in)|be (useful|used) (for|in)|do the same|help (with|us)),
    something like ~ for, how would an? \\S+ist, what if we (used?|applied|treated)`,
    `能不能用~来`,
  ),
]

const reproduction = [
  cue(
    7,
    `reproduc*(?! (the |this |that |a )?(bug|crash|error|issue|failure)), replicat(e|ion|ing) ~ (results?|figure|table|paper|study|experiment|findings?|numbers?),
    ablat*, (data|target|label|test|temporal|feature) leak*, leakage, contaminat*, look-?ahead, statistical*, significan(t|ce),
    confidence intervals?, error bars?, p-?values?, p ?[<=] ?0?\\.\\d+, t-test, effect size, sample size, n ?= ?\\d+, multiple comparisons, within (the )?noise,
    (one|single|two|three|five|\\d+|many|more|several|multiple|different|across) (random )?seeds?, negative controls?, cross-?validat*,
    fair(ly)? compar*, comparison ~ fair, (equal|matched|same) (compute|budgets?), sensitivity analysis, (under|well)-?(tuned|powered),
    (gpu|tpu|cuda|accelerator) (utili[sz]ation|usage), (using|uses?|on) the (gpu|tpu)s?, (gpu|cuda) ~ (being used|idle), nvidia-smi, mixed precision, falls? ~ cpu,
    (overlap*|duplicates?|leak*|both|disjoint|shared?) ~ (train*|test set|eval*) ~ (test|val*|eval*|train*|held-?out),
    train* ~ (test|val*|eval*) ~ (overlap*|duplicates?|disjoint|leak*), before split*, power analysis, (test|eval*|validation) ~ (also|appear*|present|already) ~ train*, (future|test) data ~ train*, (stop*|calibrat*) on the test,
    (mean|best|average|median) of ~ runs, inflat* (the|our|my), (paper|authors?) (reports?|claims?|got|gets?) \\d\\S{0,8},
    (tun*|pick*|select*|chose*|fit*) ~ (on|by|using) (the )?test, (benchmark|test|eval*) ~ (in|into) ~ (pre-?)?training (data|corpus|set),
    (review|check|audit|verify|inspect) ~ (training|experimental|evaluation|eval) (setup|pipeline|protocol|run|config*|loop|design)`,
    `逐[个一]~(去掉|移除), 复现(?!~(bug|报错|崩溃)), 重现~(实验|结果), 消融, (数据|标签|信息|特征|测试集)~泄[漏露], (语料|数据|评测集|测试集)~污染, 显著性, 统计~显著, 显著吗, 置信区间, 误差[棒线],
    p ?值, [t方] ?检验, 样本量, 种子, 交叉验证, 公平, 对照[组实], (gpu|显卡) ?(利用率|占用|使用率), (用上|用到|跑在|在用)了? ?(gpu|显卡), 混合精度,
    (训练|测试|验证)~(训练|测试|验证)~(重叠|重复|交集|混|两边), (验证|测试)集~混, 在测试集上~(调|选), (数据|特征|时间)穿越, (gpu|显卡)~(吃满|跑满|没在算|闲), 未来(函数|信息), 实验~重复,
    (审查|检查|核查)~(训练|实验|评测|评估)(流程|设置|配置|设计), (论文|官方|作者)~(对不上|对上|跑出|差)`,
  ),
  cue(
    3,
    `re-?run*, replicat*, splits?, folds?, held-?out, test (set|data), baselines?, hyper-?parameters?, determinis*, official (repo|code|implementation),
    (same|reported|published) (numbers?|accuracy|results?|scores?), (table|figure) \\d, seeds?, trust*, valid`,
    `划分, 超参, 调参, 基线, 可信, 靠谱, 重跑, 表 ?\\d, 官方代码`,
    'science',
  ),
]

const audit = [
  cue(
    6,
    `audit*, (code|security|design|architecture|pr|final) review, safe to (merge|ship|deploy|release), sign-?off, poke holes, prove it,
    (ready|fit) (for|to) (production|release|merge|ship), production[- ]ready, code quality, vulnerabilit*,
    before (you |we |i )?(mark*|merg*|ship*|releas*|push*|call*|clos*|declar*|sign*|deploy*), (really|actually|truly) (done|finished|complete*|met|fixed),
    once[- ]over, lgtm, acceptance criteria, go or no-go, (would|should|can) (you|i|we) (merge|ship|approve), about to (merge|ship|release|deploy), (find|spot|flag) ~ without (fix|chang)*, (match|meet|satisf)* (the|every|all) (spec*|requirements?|acceptance)`,
    `审计, 审查, 审核, 评审~(代码|改动|设计), 代码(评审|走查|质量), 走查, 验收, 复核, 复查, 隐患, 漏洞, 挑~(毛病|刺), 把把?关, 体检, 最终检查,
    (上线|发版|发布|合并|交付|提交)之?前, 真的~(完成|做完), 审一?下?~(代码|\\b[pm]r\\b|改动|提交), 来审`,
  ),
  cue(
    4,
    `review*, inspect, scrutini[sz]e, critique, critical*, assess, vet, (look|go|read|comb) (over|through), (double|sanity)-?check, scan ~ for,
    (check|look|find|flag|spot|hunt|any) ~ (bugs|issues|problems|risks|races|race conditions?|edge cases|regressions|flaws|smells|mistakes|holes),
    (hard|close|careful) look, tear ~ apart, second (pair of eyes|opinion), object to, feedback on`,
    `过一遍, (检查|看看|看下|看一下|找找|找出)~(问题|风险|bug|缺陷|安全|遗漏), 评估一下, 核对`,
    'software',
  ),
  cue(3, `^(review|inspect|vet|scrutini[sz]e), reviews`, `^(核对|核查)`),
  cue(
    2,
    `(don'?t|do not) (change|edit|modify|fix|touch), no (edits|changes), (just|only) report, secur*, coverage, maintainab*, readab*, verify,
    double-?check, error handling, injection`,
    `(别|不要|不用|只看不)(改|修改|动), 安全, 可读性, 可维护, 覆盖率, 边界, 是否一致`,
  ),
]

/** The cues of each lane. Of two lanes with one score, the earlier wins. */
export const CUES: Record<Lane, Cue[]> = { reproduction, transfer, evidence, audit, reasoning, execution }
