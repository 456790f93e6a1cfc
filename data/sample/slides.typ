// A model-written talk on the bundled sample paper. build_slides.py supplies its figures.
#set document(title: "Fewer Sensors, Better Maps: the talk", date: none)
#set page(width: 16cm, height: 9cm, margin: (x: 1cm, top: 0.9cm, bottom: 1cm),
  footer: context text(7pt, gray)[Sample, Example and Specimen #h(1fr) #counter(page).display()])
#set text(12pt, font: "Libertinus Serif")
#set list(spacing: 1em)
#let blue = rgb("#14578c")
#let slide(title, body) = page(text(17pt, blue, weight: "bold", title) + v(0.2em) + body)
#let poster(title, body) = page(align(center + horizon, text(20pt, blue, weight: "bold", title) + parbreak() + body))
#let shown(number) = align(center, image("figure-" + str(number) + ".pdf", height: 5.4cm, fit: "contain"))

#poster[Fewer Sensors, Better Maps \ Greedy Placement for Urban Air Monitoring][Ada Sample, Ben Example and Cleo Specimen]
#slide[Outline][
  - Motivation
  - Method
  - Results
  - Conclusion
]
#slide[Why placement matters][
  - Pollution changes sharply from one street to the next
  - Every device needs power, calibration and repair
  - A regular grid treats quiet suburbs and busy roads alike
]
#poster[The method][]
#slide[The loop at a glance][#shown(2)]
#let model = (
  [Each day's map is a draw from a Gaussian process],
  [The covariance says which sites rise and fall together],
  [A network can be planned before the first device is bought],
)
#for steps in (1, 2, 3) { slide[Modelling the air][#list(..model.slice(0, steps))] }
#slide[Which site next?][
  - Score each candidate by the variance it would remove
  - A good site is uncertain, and informative about many others
]
#slide[Which site next? (cont'd)][
  - Cheap to run
  - Easy to extend later
]
#slide[How we tested it][
  - A simulated square town with 900 candidate sites
  - 400 simulated days, scored by root mean squared error
  - Baselines: random sites, a regular grid, an entropy rule
]
#slide[More sensors, less error][#shown(3)]
#slide[Greedy sensors follow the road][#shown(4)]
#slide[What about cheap devices?][#shown(5)]
#slide[My holiday in Lisbon][
  - Custard tarts, yellow trams and fado singers
  - Photographs on request
]
#slide[Take-home messages][
  - Where sensors stand matters as much as how many you buy
  - Better maps at no extra hardware cost
  - Future work: measurements from a real city
]
#poster[Thank you!][Questions?]
