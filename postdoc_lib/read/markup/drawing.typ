// Sets the tables and equations of drawings.json. Their text only ever arrives as strings.
#let data = json("drawings.json")
#set page(width: auto, height: auto, margin: 2pt)
#set text(font: data.fonts, size: data.size * 1pt, hyphenate: false)

#let draw-run((body, style)) = {
  if style == "math" { eval(body, mode: "math") }
  else if style == "Strong" { strong(body) }
  else if style == "Superscript" { super(body) }
  else if style == "Subscript" { sub(body) }
  else { body }
}

#let draw-cell(it) = {
  let body = it.runs.map(draw-run).join()
  table.cell(
    rowspan: it.down,
    colspan: it.across,
    fill: if it.head { luma(238) },
    align: if it.across > 1 { horizon + center } else { auto },
    if it.head { strong(body) } else { body },
  )
}

#let draw(it) = {
  if it.columns == 0 { return pad(y: 6pt, draw-run(it.rows.first().first().runs.first())) }
  let whole = table(
    columns: it.columns,
    align: (x, _) => horizon + if it.numeric.at(x) { center } else { left },
    stroke: (x: none, y: 0.4pt + luma(190)),
    inset: (x: 5pt, y: 4pt),
    table.hline(stroke: 0.9pt),
    ..it.rows.flatten().map(draw-cell),
    table.hline(stroke: 0.9pt),
  )
  block(width: calc.min(measure(whole).width, data.widest * 1pt), whole)
}

#context if data.measuring {
  let sizes = data.drawings.map(it => measure(draw(it)))
  [#metadata(sizes.map(it => (it.width.pt() + 4, it.height.pt() + 4))) <answer>]
} else {
  draw(data.drawings.first())
}
