// Draws pages.json. A document's text only ever arrives as strings, so it is never markup.
#let data = json("pages.json")
#set document(title: data.title, author: data.authors, date: none)
#set text(top-edge: "baseline", bottom-edge: "baseline", ligatures: false, overhang: false)
#set text(cjk-latin-spacing: none) // Words are measured one by one, without it.

#let draw-shape(it) = rect(
  width: 100%,
  height: 100%,
  fill: rgb(it.fill),
  radius: (top: it.radius * 1pt, bottom: if it.square_bottom { 0pt } else { it.radius * 1pt }),
)

#let draw-run(run) = text(
  fill: rgb(run.color),
  size: run.scale * 1em,
  weight: if run.bold { 700 } else { 400 },
  style: if run.italic { "italic" } else { "normal" },
  baseline: (0.3em, 0em, -0.5em).at(run.script + 1),
  // The Chinese font has one weight, so an outline thickens it.
  stroke: if run.bold and run.text.contains(regex("\p{Han}")) { 0.022em + rgb(run.color) },
  run.text,
)

// The layout has broken the lines. The spare width keeps Typst from breaking them again.
#let draw-line(it, line, baseline) = place(
  dx: if it.centered { -10em } else { it.indent * 1em },
  dy: baseline * 1em,
  box(
    width: it.frame.width * 1pt + 20em,
    align(if it.centered { center } else { left }, line.runs.map(draw-run).join()),
  ),
)

#let draw-text(it) = {
  set text(font: (it.font, ..data.fallback_fonts), size: it.size * 1pt)
  // Where slide programs put the first baseline of text with an exact line spacing.
  let baseline = 0.8 * it.leading
  for paragraph in it.paragraphs {
    if it.bullet_color != none {
      place(dy: baseline * 1em, text(fill: rgb(it.bullet_color), "•"))
    }
    for line in paragraph {
      draw-line(it, line, baseline)
      baseline += it.leading
    }
    baseline += it.gap
  }
}

#let draw-image(it) = image(it.source, alt: it.alt, width: 100%, height: 100%, fit: "stretch")

#let painters = (Shape: draw-shape, Text: draw-text, Image: draw-image, QrCode: draw-image)

#for sheet in data.pages {
  let (width, height) = (sheet.width * 1pt, sheet.height * 1pt)
  page(width: width, height: height, margin: 0pt, fill: rgb(sheet.background), {
    for it in sheet.items {
      let frame = block.with(width: it.frame.width * 1pt, height: it.frame.height * 1pt)
      place(dx: it.frame.left * 1pt, dy: it.frame.top * 1pt, frame(painters.at(it.kind)(it)))
    }
  })
}
