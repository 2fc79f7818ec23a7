<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="prison" tilewidth="218" tileheight="333" tilecount="37" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="prison_bunk">
  <image width="58" height="128" source="../assets/art/objects/prison_bunk.svg"/>
 </tile>
 <tile id="1" type="steel_toilet">
  <image width="35" height="51" source="../assets/art/objects/steel_toilet.svg"/>
 </tile>
 <tile id="2" type="cell_desk">
  <image width="51" height="28" source="../assets/art/objects/cell_desk.svg"/>
 </tile>
 <tile id="3" type="cell_gate">
  <image width="83" height="10" source="../assets/art/objects/cell_gate.svg"/>
 </tile>
 <tile id="4" type="dayroom_table">
  <image width="109" height="109" source="../assets/art/objects/dayroom_table.svg"/>
 </tile>
 <tile id="5" type="ping_pong_table">
  <image width="96" height="160" source="../assets/art/objects/ping_pong_table.svg"/>
 </tile>
 <tile id="6" type="floor_line">
  <image width="192" height="8" source="../assets/art/objects/floor_line.svg"/>
 </tile>
 <tile id="7" type="hazard_stripes">
  <image width="128" height="23" source="../assets/art/objects/hazard_stripes.svg"/>
 </tile>
 <tile id="8" type="alarm_bell">
  <image width="23" height="22" source="../assets/art/objects/alarm_bell.svg"/>
 </tile>
 <tile id="9" type="monitor_desk">
  <image width="166" height="58" source="../assets/art/objects/monitor_desk.svg"/>
 </tile>
 <tile id="10" type="key_board">
  <image width="58" height="20" source="../assets/art/objects/key_board.svg"/>
 </tile>
 <tile id="11" type="metal_detector">
  <image width="96" height="45" source="../assets/art/objects/metal_detector.svg"/>
 </tile>
 <tile id="12" type="baggage_scanner">
  <image width="51" height="141" source="../assets/art/objects/baggage_scanner.svg"/>
 </tile>
 <tile id="13" type="visiting_booth">
  <image width="83" height="70" source="../assets/art/objects/visiting_booth.svg"/>
 </tile>
 <tile id="14" type="riot_rack">
  <image width="102" height="32" source="../assets/art/objects/riot_rack.svg"/>
 </tile>
 <tile id="15" type="office_safe">
  <image width="45" height="45" source="../assets/art/objects/office_safe.svg"/>
 </tile>
 <tile id="16" type="cooking_vat">
  <image width="61" height="61" source="../assets/art/objects/cooking_vat.svg"/>
 </tile>
 <tile id="17" type="potato_sacks">
  <image width="70" height="51" source="../assets/art/objects/potato_sacks.svg"/>
 </tile>
 <tile id="18" type="uniform_cart">
  <image width="70" height="49" source="../assets/art/objects/uniform_cart.svg"/>
 </tile>
 <tile id="19" type="uniform_shelves">
  <image width="102" height="32" source="../assets/art/objects/uniform_shelves.svg"/>
 </tile>
 <tile id="20" type="plate_press">
  <image width="83" height="70" source="../assets/art/objects/plate_press.svg"/>
 </tile>
 <tile id="21" type="weight_bench">
  <image width="102" height="90" source="../assets/art/objects/weight_bench.svg"/>
 </tile>
 <tile id="22" type="razor_wire">
  <image width="192" height="28" source="../assets/art/objects/razor_wire.svg"/>
 </tile>
 <tile id="23" type="watchtower">
  <image width="218" height="218" source="../assets/art/objects/watchtower.svg"/>
 </tile>
 <tile id="24" type="prison_van">
  <image width="134" height="333" source="../assets/art/objects/prison_van.svg"/>
 </tile>
 <tile id="25" type="tin_mug">
  <image width="17" height="14" source="../assets/art/objects/tin_mug.svg"/>
 </tile>
 <tile id="26" type="handcuffs">
  <image width="26" height="14" source="../assets/art/objects/handcuffs.svg"/>
 </tile>
 <tile id="27" type="key_ring">
  <image width="19" height="20" source="../assets/art/objects/key_ring.svg"/>
 </tile>
 <tile id="28" type="baton">
  <image width="13" height="31" source="../assets/art/objects/baton.svg"/>
 </tile>
 <tile id="29" type="playing_cards">
  <image width="20" height="18" source="../assets/art/objects/playing_cards.svg"/>
 </tile>
 <tile id="30" type="dumbbell">
  <image width="24" height="13" source="../assets/art/objects/dumbbell.svg"/>
 </tile>
 <tile id="31" type="toilet_roll">
  <image width="19" height="15" source="../assets/art/objects/toilet_roll.svg"/>
 </tile>
 <tile id="32" type="guard_cap">
  <image width="19" height="22" source="../assets/art/objects/guard_cap.svg"/>
 </tile>
 <tile id="33" type="ladle">
  <image width="12" height="28" source="../assets/art/objects/ladle.svg"/>
 </tile>
 <tile id="34" type="perimeter_wall">
  <image width="192" height="38" source="../assets/art/objects/perimeter_wall.svg"/>
 </tile>
 <tile id="35" type="towel_pegs">
  <image width="102" height="22" source="../assets/art/objects/towel_pegs.svg"/>
 </tile>
 <tile id="36" type="floor_crack">
  <image width="96" height="58" source="../assets/art/objects/floor_crack.svg"/>
 </tile>
</tileset>
