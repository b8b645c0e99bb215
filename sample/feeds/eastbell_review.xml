<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns="http://purl.org/rss/1.0/" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <channel rdf:about="https://www.eastbell-review.example/index.rdf">
    <title>Eastbell Review</title>
    <link>https://www.eastbell-review.example/</link>
    <description>Fictional sample feed. The outlet and everything it reports are invented.</description>
    <dc:language>en</dc:language>
    <items>
      <rdf:Seq>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/lisbon-to-berlin-night-train-runs-on-carriages-built-in-south-korea"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/japanese-observatory-to-check-water-vapour-finding-on-rocky-planet"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/india-and-eu-sign-deal-ending-tariffs-on-solar-panels-and-batteries"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/thailand-and-malaysia-launch-a-single-rail-ticket"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/kazakhstan-reopens-ancient-apple-forest-to-visitors"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/brazils-green-hydrogen-export-terminal-draws-asian-buyers"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/philippines-opens-mangrove-nursery-for-coastal-towns"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/chinas-panda-reserves-to-be-joined-by-forest-corridors"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/complete-baby-mammoth-found-in-siberian-permafrost"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/asian-shipping-lines-return-to-panama-canal-as-limits-ease"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/moscow-metro-tests-heated-platforms-on-outdoor-lines"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/indonesia-links-300-island-clinics-by-satellite"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/ferry-between-vladivostok-and-busan-to-run-all-winter"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/japans-wooden-satellite-completes-a-year-in-orbit"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/mongolia-counts-more-snow-leopards-than-expected"/>
        <rdf:li rdf:resource="https://www.eastbell-review.example/stories/salt-tolerant-rice-passes-field-trials-in-vietnam"/>
      </rdf:Seq>
    </items>
  </channel>
  <item rdf:about="https://www.eastbell-review.example/stories/lisbon-to-berlin-night-train-runs-on-carriages-built-in-south-korea">
    <title>Lisbon to Berlin night train runs on carriages built in South Korea</title>
    <link>https://www.eastbell-review.example/stories/lisbon-to-berlin-night-train-runs-on-carriages-built-in-south-korea</link>
    <dc:date>2026-12-10T22:10:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>A factory in Busan delivered the sleepers, whose wheels adjust to two track gauges.</description>
    <dc:subject>Transport</dc:subject>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/japanese-observatory-to-check-water-vapour-finding-on-rocky-planet">
    <title>Japanese observatory to check water vapour finding on rocky planet</title>
    <link>https://www.eastbell-review.example/stories/japanese-observatory-to-check-water-vapour-finding-on-rocky-planet</link>
    <dc:date>2026-12-10T19:45:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>A team in Tokyo has been given six nights in January to repeat the observation.</description>
    <dc:subject>Science</dc:subject>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/india-and-eu-sign-deal-ending-tariffs-on-solar-panels-and-batteries">
    <title>India and EU sign deal ending tariffs on solar panels and batteries</title>
    <link>https://www.eastbell-review.example/stories/india-and-eu-sign-deal-ending-tariffs-on-solar-panels-and-batteries</link>
    <dc:date>2026-12-10T18:05:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>New Delhi expects the agreement to double its exports of solar modules within five years.</description>
    <dc:subject>Trade</dc:subject>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/thailand-and-malaysia-launch-a-single-rail-ticket">
    <title>Thailand and Malaysia launch a single rail ticket</title>
    <link>https://www.eastbell-review.example/stories/thailand-and-malaysia-launch-a-single-rail-ticket</link>
    <dc:date>2026-12-10T15:50:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>Passengers from Bangkok to Kuala Lumpur will no longer have to rebook at the border.</description>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/kazakhstan-reopens-ancient-apple-forest-to-visitors">
    <title>Kazakhstan reopens ancient apple forest to visitors</title>
    <link>https://www.eastbell-review.example/stories/kazakhstan-reopens-ancient-apple-forest-to-visitors</link>
    <dc:date>2026-12-10T13:05:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>New boardwalks near Almaty protect the roots of the wild trees.</description>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/brazils-green-hydrogen-export-terminal-draws-asian-buyers">
    <title>Brazil's green hydrogen export terminal draws Asian buyers</title>
    <link>https://www.eastbell-review.example/stories/brazils-green-hydrogen-export-terminal-draws-asian-buyers</link>
    <dc:date>2026-12-10T10:30:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>Importers in Japan and South Korea are asking about spare capacity at the terminal, which opened this week.</description>
    <dc:subject>Energy</dc:subject>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/philippines-opens-mangrove-nursery-for-coastal-towns">
    <title>Philippines opens mangrove nursery for coastal towns</title>
    <link>https://www.eastbell-review.example/stories/philippines-opens-mangrove-nursery-for-coastal-towns</link>
    <dc:date>2026-12-09T17:10:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>The site near Cebu can raise two million seedlings a year.</description>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/chinas-panda-reserves-to-be-joined-by-forest-corridors">
    <title>China's panda reserves to be joined by forest corridors</title>
    <link>https://www.eastbell-review.example/stories/chinas-panda-reserves-to-be-joined-by-forest-corridors</link>
    <dc:date>2026-12-09T14:20:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>Bamboo planting in Sichuan will connect eleven separate populations.</description>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/complete-baby-mammoth-found-in-siberian-permafrost">
    <title>Complete baby mammoth found in Siberian permafrost</title>
    <link>https://www.eastbell-review.example/stories/complete-baby-mammoth-found-in-siberian-permafrost</link>
    <dc:date>2026-12-09T12:15:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>Reindeer herders in Russia's Yakutia region found the calf in a river bank. It is thought to be 42,000 years old.</description>
    <dc:subject>Science</dc:subject>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/asian-shipping-lines-return-to-panama-canal-as-limits-ease">
    <title>Asian shipping lines return to Panama Canal as limits ease</title>
    <link>https://www.eastbell-review.example/stories/asian-shipping-lines-return-to-panama-canal-as-limits-ease</link>
    <dc:date>2026-12-09T09:40:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>Carriers in Singapore and Taiwan will restore five weekly services.</description>
    <dc:subject>Trade</dc:subject>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/moscow-metro-tests-heated-platforms-on-outdoor-lines">
    <title>Moscow metro tests heated platforms on outdoor lines</title>
    <link>https://www.eastbell-review.example/stories/moscow-metro-tests-heated-platforms-on-outdoor-lines</link>
    <dc:date>2026-12-08T19:55:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>Waste heat from tunnels will keep ice off six stations.</description>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/indonesia-links-300-island-clinics-by-satellite">
    <title>Indonesia links 300 island clinics by satellite</title>
    <link>https://www.eastbell-review.example/stories/indonesia-links-300-island-clinics-by-satellite</link>
    <dc:date>2026-12-08T13:45:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>Nurses can now send scans to specialists in Jakarta.</description>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/ferry-between-vladivostok-and-busan-to-run-all-winter">
    <title>Ferry between Vladivostok and Busan to run all winter</title>
    <link>https://www.eastbell-review.example/stories/ferry-between-vladivostok-and-busan-to-run-all-winter</link>
    <dc:date>2026-12-08T11:10:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>An ice-strengthened ship will link Russia and South Korea twice a week.</description>
    <dc:subject>Transport</dc:subject>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/japans-wooden-satellite-completes-a-year-in-orbit">
    <title>Japan's wooden satellite completes a year in orbit</title>
    <link>https://www.eastbell-review.example/stories/japans-wooden-satellite-completes-a-year-in-orbit</link>
    <dc:date>2026-12-07T19:30:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>Sensors show that its magnolia panels have not warped.</description>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/mongolia-counts-more-snow-leopards-than-expected">
    <title>Mongolia counts more snow leopards than expected</title>
    <link>https://www.eastbell-review.example/stories/mongolia-counts-more-snow-leopards-than-expected</link>
    <dc:date>2026-12-07T16:35:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>Camera traps recorded 1,100 animals across the Altai mountains.</description>
  </item>
  <item rdf:about="https://www.eastbell-review.example/stories/salt-tolerant-rice-passes-field-trials-in-vietnam">
    <title>Salt-tolerant rice passes field trials in Vietnam</title>
    <link>https://www.eastbell-review.example/stories/salt-tolerant-rice-passes-field-trials-in-vietnam</link>
    <dc:date>2026-12-07T10:50:00+08:00</dc:date>
    <dc:creator>Asia desk</dc:creator>
    <description>Farms in the Mekong Delta kept nine tenths of their yield in brackish water.</description>
    <dc:subject>Science</dc:subject>
  </item>
</rdf:RDF>
