<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:content="http://purl.org/rss/1.0/modules/content/">
  <channel>
    <title>Voltwright Energy Report</title>
    <link>https://www.voltwright-energy.example/</link>
    <description>Fictional sample feed. The outlet and everything it reports are invented.</description>
    <language>en-gb</language>
    <item>
      <title>UK to require certificates of origin for green hydrogen imports</title>
      <link>https://www.voltwright-energy.example/analysis/uk-to-require-certificates-of-origin-for-green-hydrogen-imports/</link>
      <guid isPermaLink="false">voltwright-energy-4385</guid>
      <pubDate>Thu, 10 Dec 2026 14:30:00 GMT</pubDate>
      <dc:creator>Markets desk</dc:creator>
      <description>Importers have until April to prove that their cargoes were made with renewable power.</description>
      <category>Energy</category>
      <content:encoded><![CDATA[
        <p>Green hydrogen imported into the United Kingdom will need a certificate of origin from
        1 April, the Office of Grid and Fuel Standards said on Thursday. The rule also covers
        fuels made from hydrogen, such as ammonia and methanol.</p>
        <p>The notice runs to eleven pages and had been expected since the summer. Traders spent
        much of the morning on its second annex, which sets out the arithmetic.</p>
        <p>Each certificate must show where the hydrogen was made and which wind, solar or
        hydroelectric plant supplied the power. Until 2030, producers may match their consumption
        to renewable generation month by month. After that they must match it hour by hour, which
        will favour sites that have both wind and sun.</p>
        <p>Cargoes without a certificate can still be landed, but they cannot be sold as green
        hydrogen or counted towards clean fuel targets. That would remove about a quarter of their
        value at current prices.</p>
        <p>Importers welcomed the decision to accept certificates issued under European rules,
        which spares them a second audit. Producers in Brazil and Namibia already use that system.
        Smaller suppliers are more worried, because only four auditors are accredited and their
        waiting lists stretch into May.</p>
        <p>The Office says that it will accredit more auditors in January and will allow a grace
        period for ships already at sea. Registration for importers opens on 11 January and costs
        250 pounds. The regulator will review the certificate scheme after its first year and
        publish the volumes that arrived from each country.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>What the EU-India tariff deal means for solar panel and battery prices</title>
      <link>https://www.voltwright-energy.example/analysis/what-the-eu-india-tariff-deal-means-for-solar-panel-and-battery-prices/</link>
      <guid isPermaLink="false">voltwright-energy-4370</guid>
      <pubDate>Thu, 10 Dec 2026 12:00:00 GMT</pubDate>
      <dc:creator>Markets desk</dc:creator>
      <description>Modules should get cheaper first, while batteries must wait for new rules of origin.</description>
      <category>Trade</category>
      <content:encoded><![CDATA[
        <p>The European Union and India agreed on Thursday to remove tariffs on 140 clean energy
        goods, including solar panels, batteries and electrolysers. Duties that now reach 20% will
        be phased out over three years, starting in July.</p>
        <p>The signing in Brussels came after an all-night session, and both delegations looked as
        though they had felt it. Talks had stalled twice since 2023, each time over how much of a
        product must be made locally to qualify.</p>
        <p>Solar panels will feel the change first. Indian factories already make their own cells
        and so meet the deal's rules of origin. Wholesalers expect the price of solar panels in
        Europe to fall by 4% to 6% within a year of the first tariff cut.</p>
        <p>Batteries will take longer. Most packs assembled in India contain imported cells, and
        they will qualify only when half of their value is local. Two cell plants under
        construction near Chennai should reach that level in 2029.</p>
        <p>In return, European makers of inverters, heat pumps and grid equipment gain duty-free
        access to one of the fastest growing power markets in the world. Their trade association
        estimates the saving at 400 million euros a year.</p>
        <p>Not everyone is pleased. Panel assemblers in Kenya and Morocco, who already pay no
        duty, stand to lose their advantage, and have asked for help with new equipment.</p>
        <p>The tariff deal still needs the approval of the European Parliament and of India's
        cabinet. Officials on both sides expect the votes before the end of April.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Orkney tidal power array reaches full output on its first day</title>
      <link>https://www.voltwright-energy.example/analysis/orkney-tidal-power-array-reaches-full-output-on-its-first-day/</link>
      <guid isPermaLink="false">voltwright-energy-4286</guid>
      <pubDate>Wed, 09 Dec 2026 13:30:00 GMT</pubDate>
      <dc:creator>Projects desk</dc:creator>
      <description>The 120 megawatt array in Scotland is the first built with turbines from a production line.</description>
      <category>Energy</category>
      <content:encoded><![CDATA[
        <p>The world's largest tidal power array reached its full output of 120 megawatts on
        Wednesday, hours after it was connected to the grid off Orkney in Scotland. Its sixty
        seabed turbines can supply about 90,000 homes.</p>
        <p>There is little to see from the shore. A low stone building houses the switchgear, and
        sheep graze over the buried cable. Forty metres below the surface, the current runs at up
        to four metres a second.</p>
        <p>Earlier tidal projects built each machine by hand. The Orkney turbines came from a
        production line, and each was lowered onto its base in under an hour, during slack water.
        The developer says that this cut the cost of tidal power by two fifths compared with its
        pilot scheme.</p>
        <p>The electricity is still about twice as expensive as offshore wind. Its advantage is
        that tides can be predicted years ahead, so the grid operator needs less reserve capacity.
        A battery on shore covers the four daily pauses when the current turns.</p>
        <p>Bad weather delayed cable laying by five months, although the project stayed within its
        budget. Sonar on every turbine slows the blades when seals or diving birds come near, and
        a university team will publish the records each quarter.</p>
        <p>The islands already generate more electricity than they use. Until a larger link to the
        mainland opens in 2028, some of the array's surplus power will make hydrogen for the local
        ferries. Developers in Canada, France and Indonesia have asked to study the first year's
        results.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Brazil's first green hydrogen terminal starts exports to Rotterdam</title>
      <link>https://www.voltwright-energy.example/analysis/brazils-first-green-hydrogen-terminal-starts-exports-to-rotterdam/</link>
      <guid isPermaLink="false">voltwright-energy-4274</guid>
      <pubDate>Wed, 09 Dec 2026 11:00:00 GMT</pubDate>
      <dc:creator>Projects desk</dc:creator>
      <description>The Ceará terminal is loading 25,000 tonnes of ammonia, made by 900 megawatts of electrolysers.</description>
      <category>Energy</category>
      <content:encoded><![CDATA[
        <p>The first terminal in Brazil built to export green hydrogen began loading a tanker on
        Wednesday, four years after work started on the coast of Ceará. The ship will carry 25,000
        tonnes of ammonia to Rotterdam, where Dutch fertiliser makers have bought the first ten
        years of output.</p>
        <p>Visitors to the opening had to hold on to their hats. The wind blows here on nine days
        out of ten, and it is strongest in the evening, just as the solar farms inland stop
        producing. Together the two sources keep the terminal's 900 megawatts of electrolysers
        running for about 6,500 hours a year.</p>
        <p>The hydrogen is combined with nitrogen to make ammonia, which is far easier to store
        and ship. Water comes from a desalination plant that also supplies two neighbouring towns,
        a condition of the state's permit.</p>
        <p>The port authority says that the terminal can deliver green ammonia to Europe for about
        a fifth more than ammonia made from gas. Three years ago the gap was more than double.
        Analysts caution that the figure depends on cheap public loans which later projects may
        not receive.</p>
        <p>Fishing cooperatives, which objected to the first design, agreed to the project after
        the jetty was moved two kilometres west. About 600 people work on the site, most of them
        trained at colleges in Fortaleza.</p>
        <p>A second phase would triple the terminal's green hydrogen exports by 2031, but it needs
        a new transmission line. The grid operator is due to decide on that line in June.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Namibia makes first iron with green hydrogen at commercial scale</title>
      <link>https://www.voltwright-energy.example/analysis/namibia-makes-first-iron-with-green-hydrogen-at-commercial-scale/</link>
      <guid isPermaLink="false">voltwright-energy-4184</guid>
      <pubDate>Tue, 08 Dec 2026 08:30:00 GMT</pubDate>
      <dc:creator>Projects desk</dc:creator>
      <description>A plant near Walvis Bay has run for thirty days without coal or gas.</description>
      <category>Energy</category>
      <content:encoded><![CDATA[
        <p>A plant in Namibia has made iron with green hydrogen for thirty days without a break,
        the first such run at commercial scale in Africa. Its first cargo of 8,000 tonnes left
        Walvis Bay on Tuesday for a steelworks in Germany.</p>
        <p>Morning fog often hides the site until ten o'clock. After that the desert sun is
        dependable, and a solar farm the size of 700 football pitches powers the electrolysers
        until dusk. Tanks filled during the day keep the furnace supplied overnight.</p>
        <p>Conventional ironmaking uses coal to strip oxygen from ore, and releases nearly two
        tonnes of carbon dioxide for each tonne of metal. Hydrogen does the same job and leaves
        only water, which the plant condenses and uses again.</p>
        <p>Shipping iron is much cheaper than shipping hydrogen, because it needs no cooling and
        travels in ordinary bulk carriers. Namibia's government hopes that making green iron at
        home will keep more jobs in the country than exporting the gas would. The plant employs
        340 people.</p>
        <p>The German buyer is paying about a third more than it would for iron made with coal. It
        says that this adds roughly 200 euros to the cost of a car, and that its customers have
        accepted the increase.</p>
        <p>For now the ore comes by rail from South Africa, because local deposits are not rich
        enough. The owners will decide next year whether to expand the plant to a million tonnes
        of iron a year, which would require a deeper berth at the port.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Kenya's new geothermal plant adds 280 MW to the grid</title>
      <link>https://www.voltwright-energy.example/analysis/kenyas-new-geothermal-plant-adds-280-mw-to-the-grid/</link>
      <guid isPermaLink="false">voltwright-energy-4118</guid>
      <pubDate>Mon, 07 Dec 2026 09:00:00 GMT</pubDate>
      <dc:creator>Projects desk</dc:creator>
      <description>The Rift Valley station will also sell heat to greenhouses and a dairy.</description>
      <category>Energy</category>
      <content:encoded><![CDATA[
        <p>Kenya opened a 280 megawatt geothermal plant in the Rift Valley on Monday, taking the
        renewable share of its electricity above 95%. The station draws steam from 54 wells, some
        more than three kilometres deep.</p>
        <p>The road to the site winds past flower farms and grazing giraffes. Pipes along it are
        painted green and raised in loops so that the animals can walk underneath, a design copied
        from older fields nearby.</p>
        <p>Geothermal power runs day and night, which matters in a country whose dams run low in
        dry years. The energy ministry expects the new plant to replace most of the diesel that
        Kenya burns at the evening peak. Household bills should fall by about 7% next year as a
        result.</p>
        <p>Drilling was the main risk. A public fund paid for the first twelve wells, and private
        lenders joined only once the steam had been proven. Engineers from Ethiopia and Djibouti
        worked on the rigs and plan to use the same approach at home.</p>
        <p>The plant will sell heat as well as power. Water leaving the turbines is still hot
        enough to warm greenhouses, dry grain and pasteurise milk at a dairy that opens in March.
        It is then pumped back underground to keep up the pressure in the reservoir.</p>
        <p>Tanzania has agreed to buy a fifth of the geothermal plant's output over an existing
        line. Surveys suggest that the field could support another 400 megawatts, and the ministry
        will invite bids for the next stage in the spring.</p>
      ]]></content:encoded>
    </item>
  </channel>
</rss>
