# Edit this file, then run `postdoc render` on it.
format: 1
title: 'Fewer Sensors, Better Maps: Greedy Placement for Urban Air Monitoring'
authors:
- Ada Sample
- Ben Example
- Cleo Specimen
affiliations:
- Institute of Worked Examples
- University of Nowhere
theme: cards
accent: '#0B5CAD'
font: Source Sans 3
template: ''
slides:
- kind: title
- kind: outline
  title: Outline
  bullets:
  - text: Introduction
    bold: ''
  - text: Greedy sensor placement
    bold: ''
  - text: Experimental setup
    bold: ''
  - text: Results
    bold: ''
  - text: Discussion
    bold: ''
- kind: content
  title: Motivation
  section: Introduction
  bullets:
  - text: Most towns can afford only a few dozen air-quality sensors, yet residents want a map of every
      street.
    bold: ''
    source:
      page: 1
      quote: Most towns can afford only a few dozen air-quality sensors, yet residents want a map of every
        street.
  - text: Air pollution can change sharply between one street and the next.
    bold: ''
    source:
      page: 1
      quote: Air pollution can change sharply between one street and the next.
  - text: A town with a fixed budget must decide which few sites deserve a sensor.
    bold: ''
    source:
      page: 1
      quote: A town with a fixed budget must therefore decide which few sites deserve a sensor.
  - text: A grid spends as many sensors on quiet suburbs as on busy roads, where pollution is hardest
      to predict.
    bold: ''
    source:
      page: 1
      quote: However, a grid spends as many sensors on quiet suburbs as on busy roads, where pollution
        is hardest to predict.
- kind: content
  title: Two simulated days of pollution
  section: Introduction
  bullets:
  - text: We treat sensor placement as a search for the network that leaves the least uncertainty in the
      final map.
    bold: ''
    source:
      page: 1
      quote: In this paper, we treat sensor placement as a search for the network that leaves the least
        uncertainty in the final map.
  - text: We measure how much of the benefit survives when the sensors are cheap and noisy.
    bold: ''
    source:
      page: 1
      quote: We also measure how much of the benefit survives when the sensors are cheap and noisy.
  figures:
  - file: figures/figure-1.pdf
    caption: ''
    label: Figure 1
    page: 1
    min_width: 6.1
    kind: figure
  notes: 'p. 1: Figure 1 shows two simulated days in such a town.'
- kind: content
  title: Overview of greedy placement
  section: Greedy sensor placement
  bullets:
  - text: Our method turns a model of the town’s air into a ranked list of sensor sites.
    bold: ''
    source:
      page: 1
      quote: Our method turns a model of the town’s air into a ranked list of sensor sites.
  figures:
  - file: figures/figure-2.pdf
    caption: ''
    label: Figure 2
    page: 2
    min_width: 5.8
    kind: figure
  notes: 'p. 1: Figure 2 gives an overview of the loop.'
- kind: content
  title: Greedy sensor placement
  section: Greedy sensor placement
  bullets:
  - text: We model each day’s pollution map as a draw from a Gaussian process.
    bold: Gaussian process
    source:
      page: 1
      quote: We model each day’s pollution map as a draw from a Gaussian process [1].
  - text: The model’s covariance records how strongly the air at any two sites rises and falls together.
    bold: ''
    source:
      page: 1
      quote: The model’s covariance records how strongly the air at any two sites rises and falls together.
  - text: Near the main road, pollution varies more and changes over shorter distances than in the suburbs.
    bold: ''
    source:
      page: 1
      quote: Near the main road, pollution varies more and changes over shorter distances than in the
        suburbs.
  - text: The greedy rule scores each candidate site by the variance that a sensor there would remove
      from the entire map.
    bold: ''
    source:
      page: 2
      quote: The greedy rule scores each candidate site by the variance that a sensor there would remove
        from the entire map.
- kind: content
  title: Choosing the next site
  section: Greedy sensor placement
  bullets:
  - text: A site scores well when it is both uncertain and informative about many other sites.
    bold: ''
    source:
      page: 2
      quote: A site scores well when it is both uncertain and informative about many other sites.
  - text: After each choice, a rank-one update of the covariance lowers the scores of nearby sites, which
      keeps sensors from crowding together.
    bold: ''
    source:
      page: 2
      quote: After each choice, a rank-one update of the covariance lowers the scores of nearby sites,
        which keeps sensors from crowding together.
  - text: The ranked list tells a town where to put the next sensor when its budget grows.
    bold: ''
    source:
      page: 2
      quote: The ranked list also tells a town where to put the next sensor when its budget grows.
- kind: content
  title: Experimental setup
  section: Experimental setup
  bullets:
  - text: We simulate a square town with 900 candidate sites and one main road.
    bold: ''
    source:
      page: 2
      quote: We simulate a square town with 900 candidate sites and one main road.
  - text: We rebuild each day’s map from the noisy sensor readings and report the root mean squared error
      (RMSE) over all sites.
    bold: ''
    source:
      page: 2
      quote: We rebuild each day’s map from the noisy sensor readings and report the root mean squared
        error (RMSE) over all sites.
  - text: 'We compare greedy placement with three baselines: random sites, a regular grid and an entropy
      rule.'
    bold: regular grid
    source:
      page: 2
      quote: 'We compare greedy placement with three baselines: random sites, a regular grid and an entropy
        rule.'
  - text: The entropy rule always picks the most uncertain site, without asking what that site reveals
      about its neighbours.
    bold: ''
    source:
      page: 2
      quote: The entropy rule always picks the most uncertain site, without asking what that site reveals
        about its neighbours.
- kind: content
  title: Map error (RMSE) with 20 sensors, over 400 simulated days
  section: Results
  bullets:
  - text: The entropy rule is less accurate than greedy placement over the whole town, but it does better
      at the single worst site.
    bold: ''
    source:
      page: 2
      quote: The entropy rule is less accurate than greedy placement over the whole town, but it does
        better at the single worst site.
  figures:
  - file: figures/table-1.pdf
    caption: ''
    label: Table 1
    page: 2
    min_width: 3.9
    kind: table
  notes: 'p. 2: With 20 sensors, greedy placement lowers map error by 31% against the grid and by 43%
    against random sites (Table 1).'
- kind: content
  title: A greedy network of 14 sensors is already as accurate as a grid of 20
  section: Results
  bullets:
  - text: With 20 sensors, greedy placement lowers map error by 31% against the grid and by 43% against
      random sites.
    bold: 31%
    source:
      page: 2
      quote: With 20 sensors, greedy placement lowers map error by 31% against the grid and by 43% against
        random sites (Table 1).
  figures:
  - file: figures/figure-3.pdf
    caption: Map error against the number of sensors.
    label: Figure 3
    page: 2
    min_width: 6.1
    kind: figure
  notes: 'p. 2: A greedy network of 14 sensors is already as accurate as a grid of 20.

    p. 2: As Figure 3 shows, greedy placement gives the most accurate map at every budget from 4 to 40
    sensors.'
- kind: content
  title: Map error for two networks of 20 sensors
  section: Results
  bullets:
  - text: The grid leaves large errors in the gaps where the road passes between its sensors.
    bold: ''
    source:
      page: 3
      quote: The grid leaves large errors in the gaps where the road passes between its sensors.
  - text: At the worst site in town, greedy placement reduces the error by 43% relative to the grid.
    bold: 43%
    source:
      page: 3
      quote: At the worst site in town, greedy placement reduces the error by 43% relative to the grid.
  figures:
  - file: figures/figure-4.pdf
    caption: ''
    label: Figure 4
    page: 3
    min_width: 6.0
    kind: figure
  notes: 'p. 3: Greedy placement lines most of its sensors up along the main road and covers the suburbs
    with the remaining few (see Figure 4).'
- kind: content
  title: Map error with 20 sensors as sensor noise grows
  section: Results
  bullets:
  - text: All four placement rules lose accuracy as sensor noise grows.
    bold: ''
    source:
      page: 3
      quote: All four placement rules lose accuracy as sensor noise grows.
  - text: Even with eight times the usual noise, greedy placement keeps an advantage of 15% over the grid.
    bold: 15%
    source:
      page: 3
      quote: Even with eight times the usual noise, greedy placement keeps an advantage of 15% over the
        grid.
  - text: Careful placement cannot replace calibration, although it helps at every noise level that we
      tested.
    bold: ''
    source:
      page: 3
      quote: Careful placement therefore cannot replace calibration, although it helps at every noise
        level that we tested.
  figures:
  - file: figures/figure-5.pdf
    caption: ''
    label: Figure 5
    page: 3
    min_width: 6.1
    kind: figure
  notes: 'p. 3: Cheap sensors are noisy, so we repeat the comparison at five noise levels (Figure 5).'
- kind: content
  title: Discussion
  section: Discussion
  bullets:
  - text: Our simulation gives the method the true covariance, which a real town would have to estimate
      from traffic counts or a short survey.
    bold: ''
    source:
      page: 3
      quote: Our simulation gives the method the true covariance, which a real town would have to estimate
        from traffic counts or a short survey.
  - text: Gains may be smaller in practice, because errors in the estimated covariance lead to worse choices.
    bold: ''
    source:
      page: 3
      quote: Gains may be smaller in practice, because errors in the estimated covariance lead to worse
        choices.
- kind: content
  title: Main findings
  section: Conclusions
  bullets:
  - text: The method needs no field trials and runs on a laptop.
    bold: ''
    source:
      page: 1
      quote: The method needs no field trials and runs on a laptop.
  - text: We show that a simple greedy rule finds better networks than three common alternatives.
    bold: ''
    source:
      page: 1
      quote: We show that a simple greedy rule finds better networks than three common alternatives.
- kind: conclusion
  title: Conclusions
  bullets:
  - text: In a simulated town, greedy placement of 20 sensors cuts map error by 31% compared with a regular
      grid.
    bold: 31%
    source:
      page: 1
      quote: In a simulated town, greedy placement of 20 sensors cuts map error by 31% compared with a
        regular grid.
  - text: Where sensors stand matters as much as how many a town can buy.
    bold: ''
    source:
      page: 3
      quote: Where sensors stand matters as much as how many a town can buy.
  - text: Greedy placement produces more accurate pollution maps than a regular grid at no extra hardware
      cost.
    bold: ''
    source:
      page: 3
      quote: Greedy placement produces more accurate pollution maps than a regular grid at no extra hardware
        cost.
  - text: Planners should put sensors where the air is hardest to predict instead of spreading them evenly.
    bold: ''
    source:
      page: 3
      quote: Planners should put sensors where the air is hardest to predict instead of spreading them
        evenly.
abbreviations:
  RMSE: root mean squared error
