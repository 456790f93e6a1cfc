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
takeaway: In a simulated town, greedy placement of 20 sensors cuts map error by 31% compared with a regular
  grid.
takeaway_source:
  page: 1
  quote: In a simulated town, greedy placement of 20 sensors cuts map error by 31% compared with a regular
    grid.
size: 48x36
theme: cards
accent: '#0B5CAD'
font: Source Sans 3
logos: []
url: https://example.org
panels:
- heading: Motivation
  highlight: false
  bullets:
  - text: Most towns can afford only a few dozen air-quality sensors, yet residents want a map of every
      street.
    bold: ''
    source:
      page: 1
      quote: Most towns can afford only a few dozen air-quality sensors, yet residents want a map of every
        street.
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
  figures:
  - file: figures/figure-1.pdf
    caption: Two simulated days of pollution.
    label: Figure 1
    page: 1
    min_width: 6.1
    kind: figure
- heading: Approach
  highlight: false
  bullets:
  - text: Our method models pollution as a Gaussian process and adds one sensor at a time, always at the
      site that removes the most uncertainty from the whole map.
    bold: Gaussian process
    source:
      page: 1
      quote: Our method models pollution as a Gaussian process and adds one sensor at a time, always at
        the site that removes the most uncertainty from the whole map.
  - text: We treat sensor placement as a search for the network that leaves the least uncertainty in the
      final map.
    bold: ''
    source:
      page: 1
      quote: In this paper, we treat sensor placement as a search for the network that leaves the least
        uncertainty in the final map.
  figures: []
- heading: Method
  highlight: false
  bullets:
  - text: Our method turns a model of the town’s air into a ranked list of sensor sites.
    bold: ''
    source:
      page: 1
      quote: Our method turns a model of the town’s air into a ranked list of sensor sites.
  - text: We model each day’s pollution map as a draw from a Gaussian process.
    bold: ''
    source:
      page: 1
      quote: We model each day’s pollution map as a draw from a Gaussian process [1].
  figures:
  - file: figures/figure-2.pdf
    caption: Overview of greedy placement.
    label: Figure 2
    page: 2
    min_width: 5.8
    kind: figure
- heading: Experimental Setup
  highlight: false
  bullets:
  - text: We measure how much of the benefit survives when the sensors are cheap and noisy.
    bold: ''
    source:
      page: 1
      quote: We also measure how much of the benefit survives when the sensors are cheap and noisy.
  - text: We simulate a square town with 900 candidate sites and one main road.
    bold: ''
    source:
      page: 2
      quote: We simulate a square town with 900 candidate sites and one main road.
  - text: 'We compare greedy placement with three baselines: random sites, a regular grid and an entropy
      rule.'
    bold: ''
    source:
      page: 2
      quote: 'We compare greedy placement with three baselines: random sites, a regular grid and an entropy
        rule.'
  figures: []
- heading: Key Results
  highlight: true
  numbers:
  - value: 43%
    label: At the worst site in town, greedy placement reduces the error by 43% relative to the grid.
    source:
      page: 3
      quote: At the worst site in town, greedy placement reduces the error by 43% relative to the grid.
  bullets:
  - text: We show that a simple greedy rule finds better networks than three common alternatives.
    bold: ''
    source:
      page: 1
      quote: We show that a simple greedy rule finds better networks than three common alternatives.
  - text: Even with eight times the usual noise, greedy placement keeps an advantage of 15% over the grid.
    bold: 15%
    source:
      page: 3
      quote: Even with eight times the usual noise, greedy placement keeps an advantage of 15% over the
        grid.
  figures:
  - file: figures/figure-4.pdf
    caption: Map error for two networks of 20 sensors.
    label: Figure 4
    page: 3
    min_width: 6.0
    kind: figure
  - file: figures/figure-5.pdf
    caption: Map error with 20 sensors as sensor noise grows.
    label: Figure 5
    page: 3
    min_width: 6.1
    kind: figure
- heading: Accuracy of the Maps
  highlight: false
  bullets:
  - text: Greedy placement gives the most accurate map at every budget from 4 to 40 sensors.
    bold: ''
    source:
      page: 2
      quote: As Figure 3 shows, greedy placement gives the most accurate map at every budget from 4 to
        40 sensors.
  - text: A greedy network of 14 sensors is already as accurate as a grid of 20.
    bold: ''
    source:
      page: 2
      quote: A greedy network of 14 sensors is already as accurate as a grid of 20.
  - text: The entropy rule is less accurate than greedy placement over the whole town, but it does better
      at the single worst site.
    bold: ''
    source:
      page: 2
      quote: The entropy rule is less accurate than greedy placement over the whole town, but it does
        better at the single worst site.
  figures:
  - file: figures/figure-3.pdf
    caption: Map error against the number of sensors.
    label: Figure 3
    page: 2
    min_width: 6.1
    kind: figure
  - file: figures/table-1.pdf
    caption: Map error (RMSE) with 20 sensors, over 400 simulated days.
    label: Table 1
    page: 2
    min_width: 3.9
    kind: table
- heading: Conclusions
  highlight: false
  bullets:
  - text: Where sensors stand matters as much as how many a town can buy.
    bold: ''
    source:
      page: 3
      quote: Where sensors stand matters as much as how many a town can buy.
  - text: Greedy placement produces more accurate pollution maps than a regular grid at no extra hardware
      cost.
    bold: regular grid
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
  - text: In future work, we plan to test the method on measurements from a real city.
    bold: ''
    source:
      page: 3
      quote: In future work, we plan to test the method on measurements from a real city.
  figures: []
abbreviations:
  RMSE: root mean squared error
