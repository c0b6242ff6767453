<# The look of the PDF, in Typst. The body calls the functions that are defined here. #>
#let ink = rgb("#1c2330")
#let soft = rgb("#5b6472")
#let faint = rgb("#dcddd8")
#let accent = rgb("#1f5fa8")
#let unknown = rgb("#87590a")
#let good = rgb("#1d6f42")
#let colours = (
  silent: rgb("#b9311a"), firm: rgb("#b9311a"), falls: rgb("#b9311a"), camp: accent, suggestive: unknown,
  linked: good, holds: good, contradicted: rgb("#7a35a8"),
  partly-checked: unknown, unchecked: unknown, open: unknown, missing: unknown, partial: unknown,
)

#set document(title: << field >> + ": gap report", date: none)
#set page(paper: "a4", margin: (x: 20mm, top: 18mm, bottom: 20mm), footer: context text(8pt, fill: soft)[
  Gap report · litgap #<< version >>; · corpus #<< fingerprint >>; #h(1fr) #counter(page).display("1 of 1", both: true)
])
#set text(font: ("Libertinus Serif", "Noto Sans CJK SC"), size: 10pt, fill: ink, lang: "en", region: "gb")
#set par(leading: 0.55em, spacing: 0.85em)
#set list(spacing: 0.7em, indent: 0.3em)
// A run of letters too long for a table's column may break anywhere.
#show regex("[A-Za-z0-9_]{40,}"): it => it.text.clusters().map(box).join()
#show link: set text(fill: accent)
#show heading: set block(above: 1.25em, below: 0.7em)
#show heading.where(level: 1): it => block(width: 100%, above: 1.3em, below: 0.7em, sticky: true,
  inset: (bottom: 4pt), stroke: (bottom: 0.7pt + ink), text(14pt, it.body))
#show heading.where(level: 2): set text(11.5pt)
#show heading.where(level: 3): set text(10pt)
#show heading.where(level: 3): set heading(bookmarked: false)

#let report-title(body) = block(below: 1em, text(19pt, weight: "bold", body))
#let small(body) = text(0.9em, fill: soft, body)
#let note(body) = par(small(body))
#let tag(kind, body) = if kind == "mark" {
  box(stroke: 0.4pt + faint, radius: 2pt, inset: (x: 2pt), outset: (y: 2pt), text(7.5pt, fill: soft, body))
} else {
  text(weight: "semibold", fill: colours.at(kind, default: soft), body)
}
#let panel(edge, fill, body) = block(width: 100%, inset: 7pt, fill: fill, stroke: (left: 2pt + edge), body)
#let quotation(body) = panel(accent, rgb("#f5f5f1"), body)
#let warning(body) = panel(unknown, rgb("#fcf5e4"), body)
#let pair-rule() = block(above: 2em, below: 0pt, sticky: true, line(length: 100%, stroke: 0.5pt + soft))

#let data-table(widths, sides, header, rows) = {
  set text(9pt)
  set par(leading: 0.45em)
  set table.cell(breakable: false)
  table(
    columns: widths, align: sides, inset: (x: 3.5pt, y: 3.6pt),
    stroke: (_, y) => (bottom: if y == 0 and header != () { 0.6pt + ink } else { 0.4pt + faint }),
    ..if header != () { (table.header(..header.map(cell => align(bottom, strong(cell)))),) },
    ..rows.flatten(),
  )
}

// A figure floats to the foot of this page or the top of the next, so that the text fills both.
#let chart(file, shape, title, caption) = context {
  let width = calc.min(160mm, 205mm / shape)
  let body = block(width: 100%, breakable: false, {
    align(center, image(file, width: width, alt: title))
    align(left, note[#strong(title) #caption])
  })
  let fits = here().position().y + width * shape + 45mm < page.height
  place(if fits { bottom } else { top }, float: true, clearance: 1.5em, body)
}

#let references(..entries) = {
  set text(9pt)
  enum(numbering: "[1]", spacing: 0.7em, ..entries)
}

<< body >>
