<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="objects" tilewidth="256" tileheight="282" tilecount="124" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="bed">
  <image width="102" height="131" source="../assets/art/objects/bed.svg"/>
 </tile>
 <tile id="1" type="bed_single">
  <image width="64" height="128" source="../assets/art/objects/bed_single.svg"/>
 </tile>
 <tile id="2" type="crib">
  <image width="83" height="46" source="../assets/art/objects/crib.svg"/>
 </tile>
 <tile id="3" type="nightstand">
  <image width="32" height="31" source="../assets/art/objects/nightstand.svg"/>
 </tile>
 <tile id="4" type="dresser">
  <image width="83" height="33" source="../assets/art/objects/dresser.svg"/>
 </tile>
 <tile id="5" type="wardrobe">
  <image width="90" height="40" source="../assets/art/objects/wardrobe.svg"/>
 </tile>
 <tile id="6" type="toy_chest">
  <image width="58" height="31" source="../assets/art/objects/toy_chest.svg"/>
 </tile>
 <tile id="7" type="trunk">
  <image width="64" height="32" source="../assets/art/objects/trunk.svg"/>
 </tile>
 <tile id="8" type="clothes">
  <image width="102" height="35" source="../assets/art/objects/clothes.svg"/>
 </tile>
 <tile id="9" type="sofa">
  <image width="141" height="59" source="../assets/art/objects/sofa.svg"/>
 </tile>
 <tile id="10" type="armchair">
  <image width="58" height="56" source="../assets/art/objects/armchair.svg"/>
 </tile>
 <tile id="11" type="coffee_table">
  <image width="77" height="38" source="../assets/art/objects/coffee_table.svg"/>
 </tile>
 <tile id="12" type="side_table">
  <image width="35" height="35" source="../assets/art/objects/side_table.svg"/>
 </tile>
 <tile id="13" type="console">
  <image width="90" height="29" source="../assets/art/objects/console.svg"/>
 </tile>
 <tile id="14" type="sideboard">
  <image width="115" height="33" source="../assets/art/objects/sideboard.svg"/>
 </tile>
 <tile id="15" type="table">
  <image width="128" height="67" source="../assets/art/objects/table.svg"/>
 </tile>
 <tile id="16" type="chair">
  <image width="29" height="32" source="../assets/art/objects/chair.svg"/>
 </tile>
 <tile id="17" type="desk_chair">
  <image width="38" height="38" source="../assets/art/objects/desk_chair.svg"/>
 </tile>
 <tile id="18" type="stool">
  <image width="24" height="24" source="../assets/art/objects/stool.svg"/>
 </tile>
 <tile id="19" type="desk">
  <image width="109" height="50" source="../assets/art/objects/desk.svg"/>
 </tile>
 <tile id="20" type="filing_cabinet">
  <image width="32" height="38" source="../assets/art/objects/filing_cabinet.svg"/>
 </tile>
 <tile id="21" type="tv_stand">
  <image width="96" height="31" source="../assets/art/objects/tv_stand.svg"/>
 </tile>
 <tile id="22" type="bookshelf">
  <image width="102" height="26" source="../assets/art/objects/bookshelf.svg"/>
 </tile>
 <tile id="23" type="fireplace">
  <image width="109" height="46" source="../assets/art/objects/fireplace.svg"/>
 </tile>
 <tile id="24" type="piano">
  <image width="96" height="42" source="../assets/art/objects/piano.svg"/>
 </tile>
 <tile id="25" type="clock">
  <image width="38" height="29" source="../assets/art/objects/clock.svg"/>
 </tile>
 <tile id="26" type="rocking_chair">
  <image width="40" height="58" source="../assets/art/objects/rocking_chair.svg"/>
 </tile>
 <tile id="27" type="bench">
  <image width="83" height="29" source="../assets/art/objects/bench.svg"/>
 </tile>
 <tile id="28" type="coat_stand">
  <image width="40" height="40" source="../assets/art/objects/coat_stand.svg"/>
 </tile>
 <tile id="29" type="radiator">
  <image width="64" height="12" source="../assets/art/objects/radiator.svg"/>
 </tile>
 <tile id="30" type="plant">
  <image width="45" height="45" source="../assets/art/objects/plant.svg"/>
 </tile>
 <tile id="31" type="fern">
  <image width="45" height="45" source="../assets/art/objects/fern.svg"/>
 </tile>
 <tile id="32" type="counter">
  <image width="77" height="42" source="../assets/art/objects/counter.svg"/>
 </tile>
 <tile id="33" type="counter_corner">
  <image width="42" height="42" source="../assets/art/objects/counter_corner.svg"/>
 </tile>
 <tile id="34" type="island">
  <image width="128" height="58" source="../assets/art/objects/island.svg"/>
 </tile>
 <tile id="35" type="sink">
  <image width="77" height="42" source="../assets/art/objects/sink.svg"/>
 </tile>
 <tile id="36" type="stove">
  <image width="45" height="42" source="../assets/art/objects/stove.svg"/>
 </tile>
 <tile id="37" type="fridge">
  <image width="49" height="46" source="../assets/art/objects/fridge.svg"/>
 </tile>
 <tile id="38" type="toilet">
  <image width="31" height="46" source="../assets/art/objects/toilet.svg"/>
 </tile>
 <tile id="39" type="bathtub">
  <image width="112" height="51" source="../assets/art/objects/bathtub.svg"/>
 </tile>
 <tile id="40" type="basin">
  <image width="58" height="35" source="../assets/art/objects/basin.svg"/>
 </tile>
 <tile id="41" type="shower">
  <image width="64" height="64" source="../assets/art/objects/shower.svg"/>
 </tile>
 <tile id="42" type="washer">
  <image width="44" height="42" source="../assets/art/objects/washer.svg"/>
 </tile>
 <tile id="43" type="dryer">
  <image width="44" height="42" source="../assets/art/objects/dryer.svg"/>
 </tile>
 <tile id="44" type="ironing_board">
  <image width="83" height="26" source="../assets/art/objects/ironing_board.svg"/>
 </tile>
 <tile id="45" type="laundry_basket">
  <image width="38" height="31" source="../assets/art/objects/laundry_basket.svg"/>
 </tile>
 <tile id="46" type="car">
  <image width="122" height="282" source="../assets/art/objects/car.svg"/>
 </tile>
 <tile id="47" type="workbench">
  <image width="128" height="46" source="../assets/art/objects/workbench.svg"/>
 </tile>
 <tile id="48" type="shelves">
  <image width="102" height="32" source="../assets/art/objects/shelves.svg"/>
 </tile>
 <tile id="49" type="boiler">
  <image width="77" height="64" source="../assets/art/objects/boiler.svg"/>
 </tile>
 <tile id="50" type="coal_bin">
  <image width="70" height="54" source="../assets/art/objects/coal_bin.svg"/>
 </tile>
 <tile id="51" type="crate">
  <image width="49" height="49" source="../assets/art/objects/crate.svg"/>
 </tile>
 <tile id="52" type="box">
  <image width="38" height="32" source="../assets/art/objects/box.svg"/>
 </tile>
 <tile id="53" type="barrel">
  <image width="44" height="44" source="../assets/art/objects/barrel.svg"/>
 </tile>
 <tile id="54" type="wine_rack">
  <image width="115" height="32" source="../assets/art/objects/wine_rack.svg"/>
 </tile>
 <tile id="55" type="dust_sheet">
  <image width="109" height="54" source="../assets/art/objects/dust_sheet.svg"/>
 </tile>
 <tile id="56" type="tyres">
  <image width="44" height="44" source="../assets/art/objects/tyres.svg"/>
 </tile>
 <tile id="57" type="garage_shutter">
  <image width="205" height="14" source="../assets/art/objects/garage_shutter.svg"/>
 </tile>
 <tile id="58" type="rug">
  <image width="192" height="134" source="../assets/art/objects/rug.svg"/>
 </tile>
 <tile id="59" type="rug_blue">
  <image width="179" height="128" source="../assets/art/objects/rug_blue.svg"/>
 </tile>
 <tile id="60" type="runner">
  <image width="230" height="58" source="../assets/art/objects/runner.svg"/>
 </tile>
 <tile id="61" type="rug_striped">
  <image width="205" height="147" source="../assets/art/objects/rug_striped.svg"/>
 </tile>
 <tile id="62" type="rug_round">
  <image width="122" height="122" source="../assets/art/objects/rug_round.svg"/>
 </tile>
 <tile id="63" type="bath_mat">
  <image width="58" height="35" source="../assets/art/objects/bath_mat.svg"/>
 </tile>
 <tile id="64" type="doormat">
  <image width="61" height="36" source="../assets/art/objects/doormat.svg"/>
 </tile>
 <tile id="65" type="toy_railway">
  <image width="83" height="58" source="../assets/art/objects/toy_railway.svg"/>
 </tile>
 <tile id="66" type="cobweb">
  <image width="45" height="45" source="../assets/art/objects/cobweb.svg"/>
 </tile>
 <tile id="67" type="stain">
  <image width="70" height="54" source="../assets/art/objects/stain.svg"/>
 </tile>
 <tile id="68" type="drain">
  <image width="23" height="23" source="../assets/art/objects/drain.svg"/>
 </tile>
 <tile id="69" type="papers">
  <image width="48" height="38" source="../assets/art/objects/papers.svg"/>
 </tile>
 <tile id="70" type="lamp">
  <image width="23" height="23" source="../assets/art/objects/lamp.svg"/>
 </tile>
 <tile id="71" type="floor_lamp">
  <image width="33" height="33" source="../assets/art/objects/floor_lamp.svg"/>
 </tile>
 <tile id="72" type="tv">
  <image width="54" height="28" source="../assets/art/objects/tv.svg"/>
 </tile>
 <tile id="73" type="phone">
  <image width="24" height="22" source="../assets/art/objects/phone.svg"/>
 </tile>
 <tile id="74" type="computer">
  <image width="46" height="40" source="../assets/art/objects/computer.svg"/>
 </tile>
 <tile id="75" type="radio">
  <image width="29" height="18" source="../assets/art/objects/radio.svg"/>
 </tile>
 <tile id="76" type="mirror">
  <image width="51" height="10" source="../assets/art/objects/mirror.svg"/>
 </tile>
 <tile id="77" type="switch">
  <image width="14" height="9" source="../assets/art/objects/switch.svg"/>
 </tile>
 <tile id="78" type="breaker">
  <image width="35" height="16" source="../assets/art/objects/breaker.svg"/>
 </tile>
 <tile id="79" type="cup">
  <image width="17" height="14" source="../assets/art/objects/cup.svg"/>
 </tile>
 <tile id="80" type="plate">
  <image width="20" height="20" source="../assets/art/objects/plate.svg"/>
 </tile>
 <tile id="81" type="book">
  <image width="17" height="21" source="../assets/art/objects/book.svg"/>
 </tile>
 <tile id="82" type="book_open">
  <image width="27" height="19" source="../assets/art/objects/book_open.svg"/>
 </tile>
 <tile id="83" type="bottle">
  <image width="10" height="27" source="../assets/art/objects/bottle.svg"/>
 </tile>
 <tile id="84" type="pan">
  <image width="29" height="19" source="../assets/art/objects/pan.svg"/>
 </tile>
 <tile id="85" type="shoe">
  <image width="11" height="22" source="../assets/art/objects/shoe.svg"/>
 </tile>
 <tile id="86" type="teddy">
  <image width="22" height="26" source="../assets/art/objects/teddy.svg"/>
 </tile>
 <tile id="87" type="doll">
  <image width="18" height="27" source="../assets/art/objects/doll.svg"/>
 </tile>
 <tile id="88" type="toy_block">
  <image width="14" height="14" source="../assets/art/objects/toy_block.svg"/>
 </tile>
 <tile id="89" type="ball">
  <image width="18" height="18" source="../assets/art/objects/ball.svg"/>
 </tile>
 <tile id="90" type="photo_frame">
  <image width="17" height="20" source="../assets/art/objects/photo_frame.svg"/>
 </tile>
 <tile id="91" type="vase">
  <image width="20" height="20" source="../assets/art/objects/vase.svg"/>
 </tile>
 <tile id="92" type="can">
  <image width="13" height="17" source="../assets/art/objects/can.svg"/>
 </tile>
 <tile id="93" type="soap">
  <image width="16" height="12" source="../assets/art/objects/soap.svg"/>
 </tile>
 <tile id="94" type="duck">
  <image width="17" height="15" source="../assets/art/objects/duck.svg"/>
 </tile>
 <tile id="95" type="wrench">
  <image width="26" height="11" source="../assets/art/objects/wrench.svg"/>
 </tile>
 <tile id="96" type="hammer">
  <image width="15" height="26" source="../assets/art/objects/hammer.svg"/>
 </tile>
 <tile id="97" type="paint_tin">
  <image width="19" height="19" source="../assets/art/objects/paint_tin.svg"/>
 </tile>
 <tile id="98" type="apple">
  <image width="14" height="15" source="../assets/art/objects/apple.svg"/>
 </tile>
 <tile id="99" type="towel">
  <image width="23" height="17" source="../assets/art/objects/towel.svg"/>
 </tile>
 <tile id="100" type="candlestick">
  <image width="18" height="15" source="../assets/art/objects/candlestick.svg"/>
 </tile>
 <tile id="101" type="jar">
  <image width="14" height="17" source="../assets/art/objects/jar.svg"/>
 </tile>
 <tile id="102" type="tree">
  <image width="256" height="256" source="../assets/art/objects/tree.svg"/>
 </tile>
 <tile id="103" type="tree_maple">
  <image width="205" height="205" source="../assets/art/objects/tree_maple.svg"/>
 </tile>
 <tile id="104" type="tree_fir">
  <image width="166" height="166" source="../assets/art/objects/tree_fir.svg"/>
 </tile>
 <tile id="105" type="bush">
  <image width="64" height="64" source="../assets/art/objects/bush.svg"/>
 </tile>
 <tile id="106" type="hedge">
  <image width="128" height="48" source="../assets/art/objects/hedge.svg"/>
 </tile>
 <tile id="107" type="flower_bed">
  <image width="128" height="48" source="../assets/art/objects/flower_bed.svg"/>
 </tile>
 <tile id="108" type="leaves">
  <image width="83" height="64" source="../assets/art/objects/leaves.svg"/>
 </tile>
 <tile id="109" type="stepping_stone">
  <image width="38" height="32" source="../assets/art/objects/stepping_stone.svg"/>
 </tile>
 <tile id="110" type="bird_bath">
  <image width="45" height="45" source="../assets/art/objects/bird_bath.svg"/>
 </tile>
 <tile id="111" type="bin">
  <image width="40" height="45" source="../assets/art/objects/bin.svg"/>
 </tile>
 <tile id="112" type="mailbox">
  <image width="24" height="36" source="../assets/art/objects/mailbox.svg"/>
 </tile>
 <tile id="113" type="fence">
  <image width="128" height="12" source="../assets/art/objects/fence.svg"/>
 </tile>
 <tile id="114" type="lantern">
  <image width="23" height="23" source="../assets/art/objects/lantern.svg"/>
 </tile>
 <tile id="115" type="painting">
  <image width="45" height="19" source="../assets/art/objects/painting.svg"/>
 </tile>
 <tile id="116" type="wall_phone">
  <image width="23" height="19" source="../assets/art/objects/wall_phone.svg"/>
 </tile>
 <tile id="117" type="mobile_phone">
  <image width="10" height="17" source="../assets/art/objects/mobile_phone.svg"/>
 </tile>
 <tile id="118" type="mannequin">
  <image width="41" height="37" source="../assets/art/objects/mannequin.svg"/>
 </tile>
 <tile id="119" type="guitar">
  <image width="26" height="64" source="../assets/art/objects/guitar.svg"/>
 </tile>
 <tile id="120" type="remote">
  <image width="9" height="20" source="../assets/art/objects/remote.svg"/>
 </tile>
 <tile id="121" type="bear_trap">
  <image width="45" height="36" source="../assets/art/objects/bear_trap.svg"/>
 </tile>
 <tile id="122" type="tent">
  <image width="109" height="134" source="../assets/art/objects/tent.svg"/>
 </tile>
 <tile id="123" type="sign">
  <image width="51" height="38" source="../assets/art/objects/sign.svg"/>
 </tile>
</tileset>
