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
  simulator, prompts?, tokens?, retriever, runs, treatment, in vi(tro|vo), labs?, sales, batch(es| size), warm-?up, backbone, tokeni[sz]er, layer, the network, trend, findings?, seeds?, learning, activations?, representations?, features, performance, error rate`,
  `模型, 损失, 精度, 准确率, 召回, 指标, 训练, 微调, 验证集, 测试集, 数据集, 基线, 实验, 梯度, 收敛, 拟合, 泛化, 注意力, 编码器,
  特征, 标签, 样本, 效果, 结果, 结论, 提升, 涨点, 掉点, 现象, 假设, 方法, 算法, 蒸馏, 奖励, 分布, 曲线, 相关性, 留存, 转化率, 产率,
  数据量, 论文, 猜想, 评测, 细胞, 基因, 患者, 预测, 表现, 性能, 学习, 分数, 得分, 表征`,
)

/** The request is about software. */
export const SOFTWARE: RegExp = anyOf(
  `code*, scripts?, functions?, class(es)?, modules?, imports?, packages?, librar(y|ies), dependenc*, apis?, endpoints?,
  servers?, services?, apps?, applications?, pages?, buttons?, forms?, menus?, modals?, dropdowns?, screens?, ui, css,
  tests?, suites?, builds?, ci, deploy*, docker*, containers?, pods?, kubernetes, databases?, db, sql, quer(y|ies),
  cache, requests?, handlers?, hooks?, components?, clients?, backend, frontend, login, auth*, cli, commands?, cron,
  jobs?, npm, pip, git, repo*, branch, commits?, [pm]rs?, pull requests?, diffs?, patch*, regex*, makefile, pytest, admin, panel, player, video, ssl, tls, gateway, production, cpu, spreadsheet, tables?, payment, sound, customers?, click*, views?, cart, checkout, parsers?, compil*, lint*,
  install*, uploads?, downloads?, exports?, browsers?, safari, chrome, firefox, windows, linux, macos, ios, android,
  python, node, rust, java*, typescript, react, threads?, queues?, webhooks?, website, plugins?, notebook, pipeline,
  migrations?, schema, loop, implementation, changes, users?, emails?, config*, program, tool, merge request, terraform, nginx, redis, websocket, \\w+(er|or) (module|class|layer), importer, uploader, scheduler, caching, _file_, _code_`,
  `代码, 脚本, 函数, 模块, 接口, 服务, 页面, 按钮, 前端, 后端, 后台, 数据库, 查询, 缓存, 容器, 镜像, 编译, 打包, 部署, 依赖, 单元测试, 单测,
  程序, 项目, 仓库, 分支, 提交, 补丁, 改动, 登录, 上传, 下载, 导出, 组件, 插件, 进程, 线程, 任务, 命令, 环境, 配置, 内存, 端口, 正则, 样式, 安卓, 爬虫, 网站, 工具, 功能`,
)
