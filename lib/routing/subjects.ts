import { anyOf } from './pattern.js'

/** The request is about experiments, data or findings. */
export const SCIENCE: RegExp = anyOf(
  `models?, loss(es)?, accura*, precision, recall, f1, auc, auroc, bleu, rouge, perplexity, rewards?, epochs?, gradients?,
  train(ing|ed)?, pre-?train*, fine-?tun*, validation, val, baselines?, benchmarks?, experiment*, data ?sets?, labels?,
  embeddings?, encoders?, decoders?, attention, transformers?, classifiers?, detectors?, networks, neural, layers?,
  optimi[sz]ers?, polic(y|ies), ensembles?, distill*, calibrat*, generali[sz]*, overfit*, underfit*, converg*, diverg*,
  regulari[sz]*, augment*, metrics?, scores?, results?, gains?, improvements?, effects?, correlat*, hypothes*, theory,
  samples?, cohorts?, patients?, subjects, participants, assays?, cells?, genes?, proteins?, molecul*, simulations?,
  measurements?, signals?, variance, distributions?, curves?, methods?, approach, architectures?, objectives?, probes?,
  llms?, gans?, cnns?, rl, rlhf, lora, diffusion, predict*, forecast*, retention, conversion, revenue, churn, yields?,
  treatment, trend, findings?, seeds?, learning, activations?, representations?, features, performance, error rate`,
  `模型, loss, 损失, 精度, 准确率, 召回, 指标, 训练, 微调, 验证集, 测试集, 数据集, 基线, 实验, 梯度, 收敛, 拟合, 泛化, 注意力, 编码器,
  特征, 标签, 样本, 效果, 结果, 结论, 提升, 涨点, 掉点, 现象, 假设, 方法, 算法, 蒸馏, 奖励, 分布, 曲线, 相关性, 留存, 转化率, 产率,
  细胞, 基因, 患者, 预测, 表现, 性能, 学习, 分数, 得分, 表征`,
)

/** The request is about software. */
export const SOFTWARE: RegExp = anyOf(
  `code*, scripts?, functions?, class(es)?, modules?, imports?, packages?, librar(y|ies), dependenc*, apis?, endpoints?,
  servers?, services?, apps?, applications?, pages?, buttons?, forms?, menus?, modals?, dropdowns?, screens?, ui, css,
  tests?, suites?, builds?, ci, deploy*, docker*, containers?, pods?, kubernetes, databases?, db, sql, quer(y|ies),
  cache, requests?, handlers?, hooks?, components?, clients?, backend, frontend, login, auth*, cli, commands?, cron,
  jobs?, npm, pip, git, repo*, branch, commits?, prs?, pull requests?, diffs?, patch*, regex*, parsers?, compil*, lint*,
  install*, uploads?, downloads?, exports?, browsers?, safari, chrome, firefox, windows, linux, macos, ios, android,
  python, node, rust, java*, typescript, react, threads?, queues?, webhooks?, website, plugins?, notebook, pipeline,
  migrations?, schema, loop, implementation, changes, users?, emails?, config*, program, tool, _file_, _code_`,
  `代码, 脚本, 函数, 模块, 接口, 服务, 页面, 按钮, 前端, 后端, 后台, 数据库, 查询, 缓存, 容器, 镜像, 编译, 打包, 部署, 依赖, 单元测试, 单测,
  程序, 项目, 仓库, 分支, 提交, 补丁, 改动, 登录, 上传, 下载, 导出, 组件, 插件, 进程, 线程, 任务, 命令, 环境, 配置, 网站, 工具, 功能`,
)

/** A small, fully stated chore, at the start of a sentence. */
export const CHORE: RegExp = anyOf(
  `^(set(?! up)|rename|change|bump|delete|remove|move|copy|open|print|display|count|sort|append|insert|save|swap),
  ^(show|list)(?! ~ (causes|explanations|hypotheses|reasons|evidence|papers|studies|risks|bugs|that)),
  ^(translate|rephrase|reword|shorten|proofread|spell|capitali[sz]e|format|indent|define|comment out|uncomment),
  ^(lower|raise|increase|decrease|reduce) ~ (to|by) \\d\\S{0,12}, ^(turn on|turn off|enable|disable|switch to|toggle|use \\d+),
  ^(commit|push|pull(?! together)|stash|tag|checkout|zip|unzip|echo|cat|ls|cd|grep|restart|install|uninstall),
  ^(update|transfer) the, ^create an? (new |empty )?(file|folder|directory|branch), ^replace (every|all|the word),
  ^fix the (typo|spelling|indent*|grammar|link), ^add (\\S+|the \\S+ \\S+) to, ^add an? (comment|line|docstring|link|note),
  ^make ~ (bold|italic|bigger|smaller|shorter|executable), ^give me an? (synonym|word|name),
  ^(write|draft) an? (\\S+ )?(haiku|poem|limerick|joke|tweet|commit message|email|note|message|reply)`,
  `^(把|将)~(改成|改为|换成|设为|设成|设置[为成]|调[成到为大小高低]|改到|重命名|改名|删掉|删除|删了|复制到|移动到|挪到),
  ^(把|将)~(翻译|译成|润色|加粗|注释掉|关掉|打开|排一下|排序), ^[^,]{1,20}(改成|改为|设为|设成|调成|调到)[^,]{1,16}$,
  ^(列出|列一下)(?!~(原因|假设|解释|文献|论文|风险)), ^(查看|打印|显示|删掉|删除|新建|重命名|翻译|润色|打开|关闭|安装|卸载),
  ^(注释掉|提交一下|切换到|切到|重启|数一下|写一句|写一首)`,
)

/** A question that a fact or a definition answers. */
export const LOOKUP: RegExp = anyOf(
  `what does ~ (mean|stand for|do$), ^what('s| is| are) (an? \\S+( \\S+)?$|the (difference|syntax|command|shortcut|capital|name|path|default|meaning|definition|plural|current|value)),
  ^how do (i|you) (say|spell|list|pronounce), in (one|a) (sentence|line|word), one[- ]line*, ^where (is|are), ^who (wrote|is|was),
  ^which (file|folder|directory|branch|version|port|line), ^how many (rows|lines|files|words|columns|pages|commits), typos?`,
  `^.{1,10}怎么(升级|安装|卸载|退出|查看)$, 怎么说, 怎么读, 怎么拼, 怎么翻译, 是什么意思, 啥意思, 的缩写, 全称, ^什么是, 一句话, 多少行, 在哪个(文件|目录), 错别字`,
)
