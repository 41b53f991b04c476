/** A unit of measure. */
export interface Unit {
  /** Figures of one kind can be compared. */
  kind: string
  /** Its size in the kind's base unit, or a name for a unit that does not convert, such as a currency. */
  size: number | string
}

/** For each kind: the size, then its spellings. A final `s` is optional on words. */
const TABLE: Record<string, string> = {
  share: 'percent %,percent,per cent,pct;point percentage point,个百分点;permille ‰',
  money:
    'USD $,US$,USD,dollar,US dollar,U.S. dollar,美元;EUR €,EUR,euro,欧元;GBP £,GBP,英镑;CNY ¥,CNY,RMB,yuan,元,元人民币;JPY JPY,yen,日元;HKD HK$,港元',
  length:
    '1e-9 nm,nanometre,nanometer,纳米;1e-6 μm,micron;0.001 mm,millimetre,millimeter,毫米;0.01 cm,centimetre,centimeter,厘米;1 m,metre,meter,米;' +
    '1000 km,kilometre,kilometer,公里,千米;0.0254 inch,inches,英寸;0.3048 ft,foot,feet,英尺;1609.344 mile,英里',
  mass: '1e-6 μg,mcg,microgram,微克;0.001 mg,milligram,毫克;1 g,gram,克;1000 kg,kilogram,公斤,千克;1e6 tonne,ton,吨;453.592 lb,lbs',
  volume: '0.001 ml,mL,millilitre,milliliter,毫升;1 L,litre,liter',
  time: '0.001 ms,millisecond,毫秒;1 seconds,秒;60 min,minute,分钟;3600 h,hr,hour,小时,个小时;86400 day,天;604800 wk,week,周;2629800 month,个月;31557600 yr,year,年,岁',
  heat: 'C °C,° C,degrees Celsius,degree Celsius,摄氏度;F °F,° F,degrees Fahrenheit,华氏度',
  power: '1 watt,瓦;1e3 kW,kilowatt,千瓦;1e6 MW,megawatt,兆瓦;1e9 GW,gigawatt,吉瓦',
  data: '1e3 kB,KB,kilobyte;1e6 MB,megabyte;1e9 GB,gigabyte;1e12 TB,terabyte',
  factor: '1 times,fold,倍',
}

const UNITS = new Map<string, Unit>()
for (const [kind, rows] of Object.entries(TABLE)) {
  for (const row of rows.split(';')) {
    const size = row.slice(0, row.indexOf(' '))
    for (const name of row.slice(size.length + 1).split(',')) {
      for (const spelling of /[a-z]{3}$/.test(name) ? [name, `${name}s`] : [name])
        UNITS.set(spelling, { kind, size: Number(size) || size })
    }
  }
}

const spelled = [...UNITS.keys()].sort((a, b) => b.length - a.length).map((name) => name.replace(/[$.]/g, '\\$&'))
const UNIT = new RegExp(`[多余]?[ -]?(${spelled.join('|')})(?:(?<![a-zA-Z])|(?![a-zA-Z\\d]))`, 'y')

/** The unit with a spelling, such as a currency's sign. */
export function unitNamed(name: string): Unit | undefined {
  return UNITS.get(name) ?? UNITS.get(name.toUpperCase())
}

/** The unit that stands at an offset, and where it ends. */
export function unitAt(text: string, offset: number): { unit: Unit; end: number } | undefined {
  UNIT.lastIndex = offset
  const unit = UNITS.get(UNIT.exec(text)?.[1] ?? '')
  return unit && { unit, end: UNIT.lastIndex }
}
