// The bundled sample. Its text is model-written; build.py computes its numbers and plots.
#let results = json(bytes(sys.inputs.results))
#let rmse(rule) = results.errors.at(rule).at(0)
#let worst(rule) = results.errors.at(rule).at(1)
#let percent(ours, theirs) = [#calc.round(100 * (1 - ours / theirs))%]
#let gain(rule) = percent(rmse("Greedy"), rmse(rule))
#let fixed(number) = (str(calc.round(number, digits: 3)) + "00").slice(0, 5)
#let title = "Fewer Sensors, Better Maps: Greedy Placement for Urban Air Monitoring"

#set document(title: title, date: none)
#set page(paper: "us-letter", columns: 2, margin: (x: 0.85in, y: 1.1in), numbering: "1",
  header: context if here().page() > 1 { align(center, text(8pt)[_Fewer Sensors, Better Maps_]) })
#set columns(gutter: 0.3in)
#set text(11pt, font: "Libertinus Serif")
#set par(justify: true, first-line-indent: 1em, spacing: 0.65em)
#set heading(numbering: "1.1")
#set math.equation(numbering: "(1)")
#set figure(placement: top)
#show heading: set block(above: 1.4em, below: 0.9em)
#show math.equation.where(block: true): set block(spacing: 1.1em)
#show figure.caption: set text(9.5pt)
#show figure.where(kind: table): set figure.caption(position: top)

#place(top + center, scope: "parent", float: true, clearance: 2.5em)[
  #set par(justify: false)
  #text(18pt, weight: "bold", title)
  #v(1em)
  #text(12pt)[Ada Sample#super[1], Ben Example#super[2] and Cleo Specimen#super[1]]
  #v(0.4em)
  #text(10pt)[#super[1]Institute of Worked Examples #h(2em) #super[2]University of Nowhere]
]

#heading(numbering: none)[Abstract]
Most towns can afford only a few dozen air-quality sensors, yet residents want a map of every street. We study where those sensors should stand. Our method models pollution as a Gaussian process and adds one sensor at a time, always at the site that removes the most uncertainty from the whole map. In a simulated town, greedy placement of 20 sensors cuts map error by #gain("Grid") compared with a regular grid. The advantage shrinks, but does not vanish, when sensors are noisy. The method needs no field trials and runs on a laptop.

= Introduction
Air pollution can change sharply between one street and the next. A station beside a park says little about the air at a bus stop two blocks away. Low-cost sensors make denser networks possible, but every device still needs power, calibration and repair.#footnote[This paper is PostDoc's sample. Its text is model-written, its authors are fictional, and its numbers come from the simulation that it describes.] A town with a fixed budget must therefore decide which few sites deserve a sensor.

The usual answer is a regular grid, because a grid is easy to explain and looks fair. However, a grid spends as many sensors on quiet suburbs as on busy roads, where pollution is hardest to predict. @days shows two simulated days in such a town. Testing every possible network is out of the question, since even a small town offers hundreds of candidate sites.

In this paper, we treat sensor placement as a search for the network that leaves the least uncertainty in the final map. We show that a simple greedy rule finds better networks than three common alternatives. We also measure how much of the benefit survives when the sensors are cheap and noisy. The rest of this paper is organised as follows. Section 3 presents the method, and Section 5 reports the results.

#figure(image("days.pdf"), caption: [Two simulated days of pollution. The air varies most along the main road, which crosses the town diagonally.]) <days>

= Related Work
Gaussian processes are a standard tool for interpolating spatial measurements [1]. Krause et al. [2] place sensors by mutual information and prove that greedy choice is close to optimal. Their proof rests on a classic bound for submodular functions [3]. We use a simpler criterion, for which that bound does not hold in general.

= Greedy Sensor Placement
Our method turns a model of the town's air into a ranked list of sensor sites. @overview gives an overview of the loop.

#let step(name, note, fill: rgb("#e3edf5")) = rect(width: 100%, height: 40pt, radius: 4pt, fill: fill, stroke: 0.6pt + rgb("#14578c"), inset: 3pt, align(center + horizon, par(justify: false, leading: 0.4em)[#text(9.5pt, weight: "bold", name) \ #text(8pt, note)]))
#figure(
  grid(columns: (1fr, 22pt, 1fr), row-gutter: 4pt, align: center + horizon,
    step[1\. Model the air][how sites vary together], [→], step[2\. Score every site][uncertainty it would remove],
    [], [], [↓ #h(1em) ↑ #text(8pt)[repeat]],
    step(fill: rgb("#fbeed3"))[4\. Draw the map][from each day's readings], [←], step[3\. Add the best site][and update the model]),
  caption: [Overview of greedy placement. Steps 2 and 3 repeat until the budget is spent.],
) <overview>

== A model of the air
We model each day's pollution map as a draw from a Gaussian process [1]. The model's covariance records how strongly the air at any two sites rises and falls together. Near the main road, pollution varies more and changes over shorter distances than in the suburbs. Given a set $A$ of sensors with noise $sigma$, the covariance that remains is
$ C_A = K - K_(dot A) (K_(A A) + sigma^2 I)^(-1) K_(A dot) $
where $K$ is the covariance before any reading. The remaining uncertainty depends only on where the sensors stand, not on what they read. As a result, a whole network can be planned before the first device is bought.

== Choosing the next site
The greedy rule scores each candidate site by the variance that a sensor there would remove from the entire map. For a site $s$, this score is
$ g(s) = (sum_v C_A (v, s)^2) / (C_A (s, s) + sigma^2). $ <score>
A site scores well when it is both uncertain and informative about many other sites. After each choice, a rank-one update of the covariance lowers the scores of nearby sites, which keeps sensors from crowding together. No matrix has to be inverted during the search. The ranked list also tells a town where to put the next sensor when its budget grows.

= Experimental Setup
We simulate a square town with 900 candidate sites and one main road. Each network is scored on the same 400 simulated days. We rebuild each day's map from the noisy sensor readings and report the root mean squared error (RMSE) over all sites. Unless stated otherwise, the noise has a standard deviation of 0.1.

We compare greedy placement with three baselines: random sites, a regular grid and an entropy rule. The entropy rule always picks the most uncertain site, without asking what that site reveals about its neighbours. Scores for random placement are averaged over 20 networks.

#figure(image("counts.pdf"), caption: [Map error against the number of sensors. Lower is better.]) <counts>

= Results
== Accuracy of the maps
With 20 sensors, greedy placement lowers map error by #gain("Grid") against the grid and by #gain("Random") against random sites (@scores). As @counts shows, greedy placement gives the most accurate map at every budget from 4 to 40 sensors. A greedy network of #results.enough sensors is already as accurate as a grid of 20. The entropy rule is less accurate than greedy placement over the whole town, but it does better at the single worst site.

#figure(
  table(columns: 3, stroke: none, align: (left, right, right), inset: (x: 9pt, y: 4pt),
    table.hline(), [*Placement*], [*Whole town*], [*Worst site*], table.hline(stroke: 0.5pt),
    ..results.errors.keys().map(rule => (rule, fixed(rmse(rule)), fixed(worst(rule)))).flatten(),
    table.hline()),
  caption: [Map error (RMSE) with 20 sensors, over 400 simulated days.],
) <scores>

== Where the sensors go
Greedy placement lines most of its sensors up along the main road and covers the suburbs with the remaining few (see @maps). The grid leaves large errors in the gaps where the road passes between its sensors. At the worst site in town, greedy placement reduces the error by #percent(worst("Greedy"), worst("Grid")) relative to the grid.

#figure(image("maps.pdf"), caption: [Map error for two networks of 20 sensors. Dots mark the sensors, and darker areas are predicted less well.]) <maps>

== Noisy sensors
Cheap sensors are noisy, so we repeat the comparison at five noise levels (@noise). All four placement rules lose accuracy as sensor noise grows. Even with eight times the usual noise, greedy placement keeps an advantage of #percent(results.noisiest.Greedy, results.noisiest.Grid) over the grid. Careful placement therefore cannot replace calibration, although it helps at every noise level that we tested.

#figure(image("noise.pdf"), caption: [Map error with 20 sensors as sensor noise grows.]) <noise>

= Discussion
Our simulation gives the method the true covariance, which a real town would have to estimate from traffic counts or a short survey. Gains may be smaller in practice, because errors in the estimated covariance lead to worse choices. We also ignore wind, tall buildings and the cost of reaching a site. Finally, minimising the average error does not guarantee equal accuracy for every neighbourhood.

= Conclusion
Where sensors stand matters as much as how many a town can buy. Greedy placement produces more accurate pollution maps than a regular grid at no extra hardware cost. Planners should put sensors where the air is hardest to predict instead of spreading them evenly. In future work, we plan to test the method on measurements from a real city.

#heading(numbering: none)[Acknowledgements]
We thank the authors of NumPy, Matplotlib and Typst, with which this paper was made.

#heading(numbering: none)[References]
#set text(9.5pt)
#set par(first-line-indent: 0em, hanging-indent: 1.5em)
[1] C. E. Rasmussen and C. K. I. Williams. _Gaussian Processes for Machine Learning._ MIT Press, 2006.

[2] A. Krause, A. Singh and C. Guestrin. Near-optimal sensor placements in Gaussian processes. _Journal of Machine Learning Research_, 9, 2008.

[3] G. L. Nemhauser, L. A. Wolsey and M. L. Fisher. An analysis of approximations for maximizing submodular set functions I. _Mathematical Programming_, 14, 1978.
