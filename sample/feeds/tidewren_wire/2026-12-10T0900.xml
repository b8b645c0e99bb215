<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en">
  <title>Tidewren Wire</title>
  <subtitle>Fictional sample feed. The outlet and everything it reports are invented.</subtitle>
  <id>https://www.tidewren-wire.example/</id>
  <link href="https://www.tidewren-wire.example/"/>
  <updated>2026-12-10T08:25:00Z</updated>
  <entry>
    <title>US approves high-speed rail line between Chicago and Detroit</title>
    <link href="https://www.tidewren-wire.example/article/us-approves-high-speed-rail-line-between-chicago-and-detroit"/>
    <id>tag:tidewren-wire.example,2026:4340</id>
    <published>2026-12-10T08:25:00Z</published>
    <updated>2026-12-10T08:25:00Z</updated>
    <author><name>Transport desk</name></author>
    <summary>Federal regulators cleared the route, on which trains would take about two hours.</summary>
    <category term="Transport"/>
  </entry>
  <entry>
    <title>EU and India near deal to cut tariffs on solar panels and batteries</title>
    <link href="https://www.tidewren-wire.example/article/eu-and-india-near-deal-to-cut-tariffs-on-solar-panels-and-batteries"/>
    <id>tag:tidewren-wire.example,2026:4328</id>
    <published>2026-12-10T06:20:00Z</published>
    <updated>2026-12-10T06:20:00Z</updated>
    <author><name>Trade desk</name></author>
    <summary>Negotiators in Brussels worked through the night on a list of 140 clean energy goods.</summary>
    <category term="Trade"/>
  </entry>
  <entry>
    <title>First Lisbon to Berlin night train sets off</title>
    <link href="https://www.tidewren-wire.example/article/first-lisbon-to-berlin-night-train-sets-off"/>
    <id>tag:tidewren-wire.example,2026:4313</id>
    <published>2026-12-09T21:40:00Z</published>
    <updated>2026-12-09T21:40:00Z</updated>
    <author><name>Transport desk</name></author>
    <summary>The sleeper left Portugal with all 320 berths sold and will run three times a week.</summary>
    <category term="Transport"/>
  </entry>
  <entry>
    <title>Astronomers find water vapour on rocky planet 38 light years away</title>
    <link href="https://www.tidewren-wire.example/article/astronomers-find-water-vapour-on-rocky-planet-38-light-years-away"/>
    <id>tag:tidewren-wire.example,2026:4298</id>
    <published>2026-12-09T15:35:00Z</published>
    <updated>2026-12-09T15:35:00Z</updated>
    <author><name>Science desk</name></author>
    <summary>The signal, recorded by a telescope in Chile, has yet to be confirmed by a second instrument.</summary>
    <category term="Science"/>
  </entry>
  <entry>
    <title>Texas batteries set evening supply record</title>
    <link href="https://www.tidewren-wire.example/article/texas-batteries-set-evening-supply-record"/>
    <id>tag:tidewren-wire.example,2026:4283</id>
    <published>2026-12-09T12:50:00Z</published>
    <updated>2026-12-09T12:50:00Z</updated>
    <author><name>News desk</name></author>
    <summary>Storage met a fifth of the US state's demand for an hour on Tuesday.</summary>
  </entry>
  <entry>
    <title>World's largest tidal array starts sending power to UK grid</title>
    <link href="https://www.tidewren-wire.example/article/worlds-largest-tidal-array-starts-sending-power-to-uk-grid"/>
    <id>tag:tidewren-wire.example,2026:4271</id>
    <published>2026-12-09T10:15:00Z</published>
    <updated>2026-12-09T10:15:00Z</updated>
    <author><name>Energy desk</name></author>
    <summary>The Scottish project was finished five months late but within its budget.</summary>
    <category term="Energy"/>
  </entry>
  <entry>
    <title>Brazil opens its first green hydrogen export terminal</title>
    <link href="https://www.tidewren-wire.example/article/brazil-opens-its-first-green-hydrogen-export-terminal"/>
    <id>tag:tidewren-wire.example,2026:4259</id>
    <published>2026-12-09T08:10:00Z</published>
    <updated>2026-12-09T08:10:00Z</updated>
    <author><name>Energy desk</name></author>
    <summary>The terminal near Fortaleza began loading ammonia made with wind and solar power on Wednesday. The first cargo is bound for Rotterdam.</summary>
    <category term="Energy"/>
  </entry>
  <entry>
    <title>Russian scientists unveil 40,000-year-old baby mammoth</title>
    <link href="https://www.tidewren-wire.example/article/russian-scientists-unveil-40000-year-old-baby-mammoth"/>
    <id>tag:tidewren-wire.example,2026:4256</id>
    <published>2026-12-09T07:30:00Z</published>
    <updated>2026-12-09T07:30:00Z</updated>
    <author><name>Science desk</name></author>
    <summary>The calf, with trunk and hair intact, was shown at a laboratory in Yakutsk.</summary>
    <category term="Science"/>
  </entry>
  <entry>
    <title>U.S. weather service doubles its hourly forecasts' range</title>
    <link href="https://www.tidewren-wire.example/article/us-weather-service-doubles-its-hourly-forecasts-range"/>
    <id>tag:tidewren-wire.example,2026:4238</id>
    <published>2026-12-08T22:30:00Z</published>
    <updated>2026-12-08T22:30:00Z</updated>
    <author><name>News desk</name></author>
    <summary>Street-level forecasts will now look four days ahead.</summary>
  </entry>
  <entry>
    <title>Panama Canal raises daily ship limit as lake refills</title>
    <link href="https://www.tidewren-wire.example/article/panama-canal-raises-daily-ship-limit-as-lake-refills"/>
    <id>tag:tidewren-wire.example,2026:4214</id>
    <published>2026-12-08T14:05:00Z</published>
    <updated>2026-12-08T14:05:00Z</updated>
    <author><name>Trade desk</name></author>
    <summary>Forty ships a day may pass from next week, after a wet November.</summary>
    <category term="Trade"/>
  </entry>
  <entry>
    <title>Australia's coral spawning is largest in 12 years</title>
    <link href="https://www.tidewren-wire.example/article/australias-coral-spawning-is-largest-in-12-years"/>
    <id>tag:tidewren-wire.example,2026:4187</id>
    <published>2026-12-08T09:15:00Z</published>
    <updated>2026-12-08T09:15:00Z</updated>
    <author><name>News desk</name></author>
    <summary>Divers off Queensland collected eggs to seed damaged reefs.</summary>
  </entry>
  <entry>
    <title>Russia and South Korea get year-round Vladivostok-Busan ferry</title>
    <link href="https://www.tidewren-wire.example/article/russia-and-south-korea-get-year-round-vladivostok-busan-ferry"/>
    <id>tag:tidewren-wire.example,2026:4175</id>
    <published>2026-12-08T06:35:00Z</published>
    <updated>2026-12-08T06:35:00Z</updated>
    <author><name>Transport desk</name></author>
    <summary>The crossing takes 26 hours and carries both passengers and freight.</summary>
    <category term="Transport"/>
  </entry>
  <entry>
    <title>Canada completes coast-to-coast map of its peatlands</title>
    <link href="https://www.tidewren-wire.example/article/canada-completes-coast-to-coast-map-of-its-peatlands"/>
    <id>tag:tidewren-wire.example,2026:4154</id>
    <published>2026-12-07T17:20:00Z</published>
    <updated>2026-12-07T17:20:00Z</updated>
    <author><name>News desk</name></author>
    <summary>The survey found 8% more peat than earlier estimates.</summary>
  </entry>
  <entry>
    <title>Kenya to export power from new geothermal plant</title>
    <link href="https://www.tidewren-wire.example/article/kenya-to-export-power-from-new-geothermal-plant"/>
    <id>tag:tidewren-wire.example,2026:4142</id>
    <published>2026-12-07T13:55:00Z</published>
    <updated>2026-12-07T13:55:00Z</updated>
    <author><name>Energy desk</name></author>
    <summary>Tanzania will take a fifth of the output under a contract signed in Nairobi.</summary>
    <category term="Energy"/>
  </entry>
  <entry>
    <title>Coffee prices fall 4% as Brazil predicts record harvest</title>
    <link href="https://www.tidewren-wire.example/article/coffee-prices-fall-4-as-brazil-predicts-record-harvest"/>
    <id>tag:tidewren-wire.example,2026:4139</id>
    <published>2026-12-07T12:45:00Z</published>
    <updated>2026-12-07T12:45:00Z</updated>
    <author><name>Trade desk</name></author>
    <summary>Arabica futures fell to their lowest level since spring.</summary>
    <category term="Trade"/>
  </entry>
  <entry>
    <title>EU agrees on common charger for electric bikes</title>
    <link href="https://www.tidewren-wire.example/article/eu-agrees-on-common-charger-for-electric-bikes"/>
    <id>tag:tidewren-wire.example,2026:4121</id>
    <published>2026-12-07T09:40:00Z</published>
    <updated>2026-12-07T09:40:00Z</updated>
    <author><name>Transport desk</name></author>
    <summary>New e-bikes must use a standard plug from 2029.</summary>
    <category term="Transport"/>
  </entry>
</feed>
