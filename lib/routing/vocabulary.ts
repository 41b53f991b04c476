import { anyOf } from './pattern.js'
import type { Lane } from './types.js'

const words = (english: string, chinese: string): RegExp => new RegExp(anyOf(english, chinese), 'g')

/** Words that lean toward a lane. None decides alone, and each different one adds a little. */
export const VOCABULARY: Record<Lane, RegExp> = {
  reproduction: words(
    `luck*, chance, fluke, random*, noise, variance, vary, varies, deviation, std, intervals?, bootstrap*, anova, wilcoxon, power,
    inflat*, optimistic, too good, believable, legit*, rigor*, sound, unfair, fair, cheat*, cherry-?pick*, p-?hack*, bias(ed)?,
    split*, dev set, and dev, folds?, held-?out, holdout, test (set|data|questions?|examples?|images?|split), unseen, seen?, dedup*,
    duplicat*, overlap*, leak*, in both, during training, training (set|data|run|loop|script|code), same (patient|user|subject|speaker)s?,
    tun(ed|ing), defaults, budgets?, baselines?, compar*, protocol, eval*, experiments?, runs, run to run, redo, repeat*, re-?creat*,
    (their|my|our|the|reported) numbers, their, the paper, match*, reported, contribut*, each (module|component|part), knock*,
    gpus?, cuda, cpu, vram, utili[sz]ation, throughput, mfu, fp16, bf16, checkpoints?, \\d+\\.\\d+, points?, difference, preprocess*, normali[sz]*`,
    `随机, 波动, 偶然, 运气, 方差, 标准差, 检验, 虚高, 作弊, 严谨, 划分, 切分, 测试[集题], 验证集, 训练集, 见过, 去重, 重叠, 穿越, 同一[个批], 基线,
    对比, 比论文, 论文里, 原文, 官方, 个点, 差距, 跑出, 每次跑, 固定, 重复, 贡献, 逐个, 各个?模块, 显卡, 显存, 利用率, 归一化,
    预处理, 评测, 实验, 调参, 一致`,
  ),
  transfer: words(
    `physic(s|ists?), biolog*, ecolog*, econom(ics|ists?), neuroscien*, immun*, epidemiolog*, thermodynamic*, chemistry, linguistic*, psycholog*,
    (game|control|information|auction|queueing|graph|category|coding) theory, signal processing, (computer )?vision, nlp, cv, speech, robotics,
    evolution*, genomics, finance, astronom*, language model*, fields?, domains?, disciplines?, ideas?, concepts?, tricks?, techniques?, angle,
    fresh, original, innovat*, new way, what if we, (could|can|might|would) (we|those|that|these|it|this|the same), would, might,
    something (like|similar), the same (for|in|to|with), counterpart, translate to, onto, lift, adapt*, appl(y|ied|ying|icable), transfer*,
    (work|sense|useful|suit*|promising) (for|in|on), advances in, used in, borrow*, marry, combin*, hybrid, recipe`,
    `物理, 生物, 生态, 经济学, 神经科学, 免疫, 博弈论, 控制论, 信息论, 热力学, 心理学, 视觉, 语音, 自然语言, 推荐系统, 领域, 学科, 思想,
    思路, 想法, 点子, 做法, 那一?套, 能不能用, 能否, 拿来, 放到, 用[到在], 对应, 类似, 结合, 融合, 迁移, 适用, 可行, 有效吗, 行不行, [里中]的`,
  ),
  evidence: words(
    `scien(ce|tific*|tists), academi*, scholar*, publications?, published, authors?, paper, study, submission, manuscript, article, thesis, report,
    reading list, overview, history of, up to (date|speed), catch me up, primer, seminal, key work, who first, origin*, come from, trace,
    debunk*, myth, accepted, controvers*, disput*, claims?, true, proven, links, guidelines?, official, statistics, experts?, the field,
    investigate, look into, dig into, find out, deep dive, weakness*, strengths, i (read|heard), they say, latest, recent*, trends?, market,
    health*, safe, harm*, risk of, cancer, disease, pain, diet, vaccin*, drugs?, therapy, supplements?, sleep, climate, emissions, effective,
    (does|do|is|are) ~ (actually|really), (actually|really) (do|work|help)`,
    `科学, 学术, 根据, 权威, 国内外, 业界, 行业, 方向, 必读, 入门, 脉络, 发展, 现状, 进展, 趋势, 梳理, 盘点, 稿子, 投稿, 文章, 硬伤, 不足, 网上说,
    听说, 据说, 传言, 指南, 最早, 提出, 谁在, 哪些(团队|工作|机构), 致癌, 健康, 疗效, 副作用, 有害, 查一?[下查], 资料, 链接, 市场, 到底有没有`,
  ),
  audit: words(
    `risk*, safe*, unsafe, attack*, exploit*, abuse, xss, csrf, secrets?, misconfig*, correct(ly|ness)?, any good, health*, quality, robust*, solid,
    smell*, idiomatic, concerns?, red flags?, pitfalls?, gotchas?, weak*, bite, anything, miss(ed|ing), overlook*, overstat*, wrong with,
    approve, merge*, [pm]rs?, pull request, diff, patch, my (work|changes|code|branch), codebase, design, hard look, look at, tear, grill, honest*,
    opinion, check, confirm, examine, evaluate, judge, go through, complet(e|ed|ion), done, finished, deliver*, requirements?, ticket, release`,
    `风险, 越权, 注入, 攻击, 泄露, 质量, 规范, 健壮, 合理, 写得, 怎么样, 改进, 建议, 能合, 合并, 改动, 引入, 新问题, 有没有, 会不会, 体检, 检查,
    确认, 做完, 完成, 漏, 需求, 上线, 交付, 坑, 对不对, 正确`,
  ),
  reasoning: words(
    `hunch, guess, intuition, belie(f|ve), theory, conjecture, assum*, possibilit*, likely, story, behind, what gives, thoughts, coincidence, puzzl*,
    baffl*, confus*, weird*, counter-?intuitive, reverse, (don't|can't) (get|understand), understand, (work|figure) out, what happened, happening,
    whether, or (the|a|is), really, actually, impl(y|ies), conclu*, infer, support, hold* (water|up|back), observe, predict, expect*, learn(ed|t|s|ing),
    structural, inherent*, limit*, capacity, cause[sd]?, because, driv(es|en|ing), reason, factors?, come from, better than, worse, dips?, jumps?,
    rises?, falls?, gap, pattern, phenomenon, anomal*, failure mode, sensitive, both be`,
    `猜想, 猜测, 直觉, 假说, 可能, 会不会是, 是不是, 背后, 想不通, 不理解, 困惑, 怎么看, 观察, 支持, 结论, 推断, 因素, 带来, 来自, 本质, 敏感, 学到,
    学会, 回升, 没涨, 不涨, 还好, 更差, 在哪, 局限, 现象, 规律, 巧合`,
  ),
  execution: words(
    `(i|we) (need|want), needs? to, should(n't)?, supposed to, so that, everywhere, across, as soon as, too much, never, get rid, turn ~ into, code up, teach, make, feature,
    fails?, failing, nobody, no one, missing, off by, garbled, rotated, blurry, overlap*, flicker*, stutter*, lag*, drops?, dies, killed, eating, red, leak*,
    comes? out, shows?, says, complains?, ignor*, duplicat*, disappear*, badly, randomly, intermittent*, since, after, when(ever)?, every,
    staging, production, prod, disk, memory, redis, nginx, postgres*, mysql, terraform, websocket, json, http*, iphones?, mobile, in go, legacy`,
    `收不到, 不到, 不出, 不上, 不了, 不能, 重复了, 丢, 错位, 差了, 红了, 被 ?kill, 一直, 总是, 偶尔, 之后, 用户, 反馈, 显示, 内存, 磁盘, 端口, 做一?个,
    全部, 异步, 通过, 我想让, 需要, 列表, 验证码, 线上`,
  ),
}
