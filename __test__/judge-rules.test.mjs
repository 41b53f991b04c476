import assert from 'node:assert/strict'
import { test } from 'node:test'
import { judgeAll, resolveJudge } from '../dist/judge/index.js'
import { figureConflict } from '../dist/judge/rules/index.js'

async function ruling(text, claim) {
  const [result] = await judgeAll(resolveJudge('rules', {}), [{ claim, document: { id: 'a', text } }])
  for (const { text: words, charStart, charEnd } of result.passages) assert.equal(text.slice(charStart, charEnd), words)
  return result
}

/** Each line is a source, ` => ` and a claim. */
function expectAll(name, verdict, lines) {
  test(name, async () => {
    const wrong = []
    for (const line of lines.trim().split(/\n\s*/)) {
      const found = await ruling(...line.replaceAll('¶', '\n').split(' => '))
      if (found.verdict !== verdict) wrong.push(`${found.verdict}: ${line}`)
    }
    assert.deepEqual(wrong, [])
  })
}

expectAll(
  'typography and the spelling of a figure make no difference',
  'SUPPORTED',
  `It rained. The match was called off. => It rained.
  The ﬁrm’s **net** profit didn’t rise.[3] => the firm's net profit did not rise
  The treatment was effec-¶tive in most of the patients who took¶it for a year. => The treatment was effective in most of the patients who took it for a year.
  The fund raised $42 million. => The fund raised 42,000,000 dollars.
  The fund raised $1.2bn. => The fund raised $1,200 million.
  Twenty-five people died. => 25 people died.
  The hall seats two hundred and five thousand people. => The hall seats 205,000 people.
  Prices rose 5 per cent. => Prices increased 5%.
  The bridge is 2 km long. => The bridge is 2,000 metres long.
  The treaty was signed on 4 June 1992. => The treaty was signed on June 4, 1992.
  The treaty was signed on 4 June 1992. => The treaty was signed in 1992.
  The U.S. centre organised the vote. => The US center organized the vote.
  该公司去年营收为4200万元。 => 该公司去年营收为四千二百万元
  全市人口为１．２亿。 => 全市人口为12000万。
  房价上涨了百分之五。 => 房价上涨5%。
  大桥于二〇一八年十月通车。 => 大桥于2018年10月通车。`,
)

expectAll(
  'a sentence without its harmless parts is confirmed',
  'SUPPORTED',
  `However, the vaccine reduced deaths by 40% (95% CI 31-48). => The vaccine reduced deaths by 40%.
  RESULTS We found that the protein binds zinc. => The protein binds zinc.
  LONDON (Reuters) - The bank cut its rate to 4%. => The bank cut its rate to 4%.
  The Eiffel Tower, which stands in Paris, was completed in 1889. => The Eiffel Tower was completed in 1889.
  Marie Curie, a Polish physicist, won the prize in 1903. => Marie Curie won the prize in 1903.
  Einstein was born in Ulm, Germany, in 1879. => Einstein was born in 1879.
  Einstein was born in Ulm in 1879. => Einstein was born in Ulm.
  In 2019, the plant produced 300 cars. => The plant produced 300 cars in 2019.
  The band formed in 2004. => In 2004 the band formed.
  Acme was founded in 2010 and employs 500 people. => Acme employs 500 people.
  Acme was founded in 2010 and employs 500 people. => Acme was founded in 2010.
  Exports fell by 3%, but imports rose by 2%. => Imports rose by 2%.
  Revenue reached $42 million, up from $30 million. => Revenue reached $42 million.
  Revenue reached $42 million, according to the filing. => Revenue reached $42 million.
  The bridge opened in 1932. It is 503 metres long. => The bridge opened in 1932. It is 503 metres long.
  The bridge opened in 1932 after eight years of work. => The bridge opened in 1932.
  The bank closed 30 branches last year. => The bank closed 30 branches.
  Marie Curie was born in Warsaw. She died in 1934. => Marie Curie died in 1934.
  The Eiffel Tower is a tower in Paris. It was completed in 1889. => The Eiffel Tower was completed in 1889.
  On Tuesday, the council approved the plan. => The council approved the plan.
  The trial enrolled 412 patients across nine hospitals. => The trial enrolled 412 patients.
  据国家统计局数据，2023年全国人口为14.1亿人。 => 全国人口2023年为14.1亿人。
  Myth: bats are blind.¶Fact: Bats can see well. => Bats can see well.
  数据显示，全年出口增长5%，进口下降2%。 => 全年出口增长5%。
  华星公司成立于2010年，总部位于深圳。 => 华星公司总部位于深圳。`,
)

expectAll(
  'one changed figure, date, unit, negation or direction is a contradiction',
  'CONTRADICTED',
  `The company raised 42 million dollars in its second round. => The company raised 91 million dollars in its second round.
  The company raised $42 million. => The company raised $42 billion.
  The company raised $42 million. => The company raised €42 million.
  The dose was 5 mg a day. => The dose was 5 g a day.
  The rate rose by 2 percentage points. => The rate rose by 2%.
  The lowest reading was -5 °C. => The lowest reading was 5 °C.
  The median age was 61 [18-94] years. => The median age was 61 [23-94] years.
  Up to 128 people fit in it. => Up to 133 people fit in it.
  The startup raised $42 million in a round led by Acme. => The startup raised $91 million.
  The study did not find any link. => The study found a link.
  2023年，公司实现收入4200万元，同比增长12%。 => 公司2023年实现收入9100万元。
  Three people died in the fire. => Five people died in the fire.
  More than 500 people came. => Fewer than 500 people came.
  The share went from 20% to 35%. => The share went from 35% to 20%.
  Valencia is the third largest city in Spain. => Valencia is the second largest city in Spain.
  The tower, which stands in Paris, was completed in 1889. => The tower was completed in 1898.
  The treaty was signed on 4 June 1992. => The treaty was signed in July 1992.
  The drug does not cause cancer. => The drug causes cancer.
  Sales rose last year. => Sales did not rise last year.
  The senator never visited the plant. => The senator visited the plant.
  The trial found no link to autism. => The trial found a link to autism.
  The law is in force. => The law isn't in force.
  Unemployment fell by 2% in March. => Unemployment rose by 2% in March.
  Mortality was lower in the treated group. => Mortality was higher in the treated group.
  该公司去年营收为4200万元。 => 该公司去年营收为4200亿元。
  事故造成三人死亡。 => 事故造成五人死亡。
  大桥于2018年通车。 => 大桥于2019年通车。
  该药没有通过审批。 => 该药通过了审批。
  全年出口增长5%。 => 全年出口下降5%。`,
)

expectAll(
  'shared words are never support',
  'UNVERIFIED',
  `Acme acquired Bolt in 2020. => Bolt acquired Acme in 2020.
  The drug may cause liver damage. => The drug causes liver damage.
  The drug cures cancer in mice. => The drug cures cancer.
  In mice, the drug cures cancer. => The drug cures cancer.
  In mice, the drug is safe, and the tumour shrinks. => The tumour shrinks.
  The drug cures cancer (in mice). => The drug cures cancer.
  The drug cures cancer, but only in mice. => The drug cures cancer.
  The plant will close if the talks fail. => The plant will close.
  The plant will close, unless a buyer is found. => The plant will close.
  If the talks fail, the plant will close. => The plant will close.
  Critics falsely claim that the vaccine causes autism. => The vaccine causes autism.
  There is no evidence that the vaccine causes autism. => The vaccine causes autism.
  The vote was rigged, the candidate said. => The vote was rigged.
  The vote was rigged, a spokesman gloated. => The vote was rigged.
  The vote was rigged, according to the loser. => The vote was rigged.
  The vote was rigged, a claim that courts threw out. => The vote was rigged.
  He said that turnout was low, and the vote was rigged. => The vote was rigged.
  "We were robbed. The vote was rigged. We will fight," he said. => The vote was rigged.
  The vote was rigged? => The vote was rigged.
  The vote was rigged. That is false. => The vote was rigged.
  Myth: The vaccine causes autism. => The vaccine causes autism.
  Myth¶The vaccine causes autism.¶Fact¶It does not. => The vaccine causes autism.
  Common myths¶¶- Bats are blind.¶- Bulls hate red. => Bulls hate red.
  The post claims:¶¶The vaccine causes autism. => The vaccine causes autism.
  Ann Lee met Eve Ray. She died in 1934. => Ann Lee died in 1934.
  The bank bought a rival. It closed in 2009. => The bank closed in 2009.
  The tower stands in Paris. It is the capital of France. => The tower is the capital of France.
  The bank did not close because of the storm. => The bank did not close.
  Drugs tested in mice cured cancer and were safe. => Drugs were safe.
  The drug is safe, with one caveat. => The drug is safe.
  The vote was "fair". => The vote was fair.
  > The vote was rigged. => The vote was rigged.
  They believe two things. The vote was rigged. => The vote was rigged.
  At least 500 people died. => More than 500 people died.
  The grid has 5*3 cells. => The grid has 53 cells.
  该药可以治愈癌症，商家宣传道。 => 该药可以治愈癌症。
  明天下雨，比赛就取消。 => 明天下雨。
  Smith is a former senator. => Smith is a senator.
  Smith was a senator. => Smith is a senator.
  Smith is a director of the bank. => Smith is the director of the bank.
  Smith owns a bank. => Smith only owns a bank.
  Smith was attacked and killed in Rome. => Smith killed in Rome.
  The son of the mayor was arrested. => The mayor was arrested.
  A few patients recovered fully. => Few patients recovered fully.
  The team did not win in 2019. => The team did not win.
  Sales rose 5% in Europe. => Sales rose 5%.
  Almost all samples were clean. => All samples were clean.
  Up to 500 people died. => 500 people died.
  CD4- cells were found in the gut. => CD4+ cells were found in the gut.
  网传该疫苗导致自闭症。 => 该疫苗导致自闭症。
  该疫苗导致自闭症，这是谣言。 => 该疫苗导致自闭症。
  该疫苗导致自闭症。这一说法不属实。 => 该疫苗导致自闭症。
  如果谈判失败，工厂将关闭。 => 工厂将关闭。
  该药可能导致肝损伤。 => 该药导致肝损伤。
  华星公司收购了东方公司。 => 东方公司收购了华星公司。`,
)

expectAll(
  'what can be true beside the source is no contradiction',
  'UNVERIFIED',
  `The city has 3,214,000 residents. => The city has 3.2 million residents.
  The city has 42,000 residents. => The city has about 40,000 residents.
  The city has 42,000 residents. => The city has more than 30,000 residents.
  The road is 100 miles long. => The road is 161 km long.
  In 2019 revenue was $5 million. => In 2020 revenue was $7 million.
  Apollo 11 landed on the Moon. => Apollo 12 landed on the Moon.
  France won the cup in 1998. France won the cup again in 2018. => France won the cup in 2018.
  Some birds fly south. => Some birds do not fly south.
  Patients who smoked died early. => Patients who did not smoke died early.
  Higher doses caused nausea. => Lower doses caused nausea.
  Prices did not rise in May. => Prices did not fall in May.
  The drug works. The drug does not work. => The drug works.
  有些患者出现了发热症状。 => 有些患者没有出现发热症状。`,
)

test('rules tell a source that is silent from one that they cannot read', async () => {
  const claim = 'The bridge opened to traffic in 1932.'
  assert.equal((await ruling('Bees gather nectar from clover. Honey keeps for years.', claim)).verdict, 'NEUTRAL')
  assert.match((await ruling('大桥在那一年正式通车。', claim)).reason, /another language/)
  const close = await ruling('Bees hum. Cars first crossed the bridge in 1932.', claim)
  assert.deepEqual([close.verdict, close.passages[0].text], ['UNVERIFIED', 'Cars first crossed the bridge in 1932.'])
  assert.match(close.reason, /Rules cannot tell/)
})

test('a contradiction names both figures, and half a claim is PARTIAL', async () => {
  const { reason } = await ruling('The fund raised $42 million.', 'The fund raised $91 million.')
  assert.equal(reason, 'The source has “$42 million” where the claim has “$91 million”.')
  assert.equal((await ruling('The fund closed.', 'The fund closed. Its head resigned.')).verdict, 'PARTIAL')
})

test('figureConflict finds a rival figure in other words, and no other', () => {
  assert.deepEqual(figureConflict('It raised $91 million.', 'Investors put in 42 million dollars in 2020.'), {
    claimed: '$91 million',
    stated: '42 million dollars',
  })
  assert.equal(figureConflict('It opened in 1931.', 'On 19 March 1932 the first cars crossed.').stated, '19 March 1932')
  assert.equal(figureConflict('It has 500 staff.', '该公司有300名员工，成立于2010年。'), undefined)
  assert.equal(figureConflict('Losses were 5 million.', 'Losses of 5 to 10 million were seen.'), undefined)
  assert.equal(figureConflict('About 40% agreed.', 'Of 900 people, 41.5% agreed and 12% did not.'), undefined)
})
