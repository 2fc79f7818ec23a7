<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="country" tilewidth="192" tileheight="307" tilecount="58" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="farm_range">
  <image width="96" height="46" source="../assets/art/objects/farm_range.svg"/>
 </tile>
 <tile id="1" type="china_dresser">
  <image width="109" height="33" source="../assets/art/objects/china_dresser.svg"/>
 </tile>
 <tile id="2" type="preserve_shelf">
  <image width="102" height="27" source="../assets/art/objects/preserve_shelf.svg"/>
 </tile>
 <tile id="3" type="milk_churn">
  <image width="31" height="27" source="../assets/art/objects/milk_churn.svg"/>
 </tile>
 <tile id="4" type="grain_sack">
  <image width="32" height="41" source="../assets/art/objects/grain_sack.svg"/>
 </tile>
 <tile id="5" type="spinning_wheel">
  <image width="64" height="42" source="../assets/art/objects/spinning_wheel.svg"/>
 </tile>
 <tile id="6" type="sewing_machine">
  <image width="70" height="36" source="../assets/art/objects/sewing_machine.svg"/>
 </tile>
 <tile id="7" type="rocking_horse">
  <image width="61" height="45" source="../assets/art/objects/rocking_horse.svg"/>
 </tile>
 <tile id="8" type="dollhouse">
  <image width="51" height="41" source="../assets/art/objects/dollhouse.svg"/>
 </tile>
 <tile id="9" type="birdcage">
  <image width="28" height="38" source="../assets/art/objects/birdcage.svg"/>
 </tile>
 <tile id="10" type="phonograph">
  <image width="32" height="36" source="../assets/art/objects/phonograph.svg"/>
 </tile>
 <tile id="11" type="water_tank">
  <image width="83" height="61" source="../assets/art/objects/water_tank.svg"/>
 </tile>
 <tile id="12" type="suitcase">
  <image width="46" height="35" source="../assets/art/objects/suitcase.svg"/>
 </tile>
 <tile id="13" type="wood_stove">
  <image width="51" height="51" source="../assets/art/objects/wood_stove.svg"/>
 </tile>
 <tile id="14" type="hay_bale">
  <image width="64" height="36" source="../assets/art/objects/hay_bale.svg"/>
 </tile>
 <tile id="15" type="log_pile">
  <image width="102" height="41" source="../assets/art/objects/log_pile.svg"/>
 </tile>
 <tile id="16" type="tractor">
  <image width="115" height="192" source="../assets/art/objects/tractor.svg"/>
 </tile>
 <tile id="17" type="well">
  <image width="96" height="83" source="../assets/art/objects/well.svg"/>
 </tile>
 <tile id="18" type="scarecrow">
  <image width="83" height="83" source="../assets/art/objects/scarecrow.svg"/>
 </tile>
 <tile id="19" type="wheelbarrow">
  <image width="41" height="90" source="../assets/art/objects/wheelbarrow.svg"/>
 </tile>
 <tile id="20" type="cabbage_row">
  <image width="192" height="45" source="../assets/art/objects/cabbage_row.svg"/>
 </tile>
 <tile id="21" type="campfire">
  <image width="90" height="90" source="../assets/art/objects/campfire.svg"/>
 </tile>
 <tile id="22" type="log_seat">
  <image width="122" height="28" source="../assets/art/objects/log_seat.svg"/>
 </tile>
 <tile id="23" type="picnic_table">
  <image width="115" height="96" source="../assets/art/objects/picnic_table.svg"/>
 </tile>
 <tile id="24" type="sleeping_bag">
  <image width="47" height="122" source="../assets/art/objects/sleeping_bag.svg"/>
 </tile>
 <tile id="25" type="camp_bed">
  <image width="49" height="123" source="../assets/art/objects/camp_bed.svg"/>
 </tile>
 <tile id="26" type="camp_chair">
  <image width="40" height="38" source="../assets/art/objects/camp_chair.svg"/>
 </tile>
 <tile id="27" type="cooler">
  <image width="45" height="28" source="../assets/art/objects/cooler.svg"/>
 </tile>
 <tile id="28" type="canoe">
  <image width="54" height="243" source="../assets/art/objects/canoe.svg"/>
 </tile>
 <tile id="29" type="barbecue">
  <image width="70" height="41" source="../assets/art/objects/barbecue.svg"/>
 </tile>
 <tile id="30" type="boulder">
  <image width="83" height="70" source="../assets/art/objects/boulder.svg"/>
 </tile>
 <tile id="31" type="tree_stump">
  <image width="45" height="45" source="../assets/art/objects/tree_stump.svg"/>
 </tile>
 <tile id="32" type="caravan">
  <image width="147" height="307" source="../assets/art/objects/caravan.svg"/>
 </tile>
 <tile id="33" type="trail_map">
  <image width="96" height="41" source="../assets/art/objects/trail_map.svg"/>
 </tile>
 <tile id="34" type="archery_target">
  <image width="64" height="67" source="../assets/art/objects/archery_target.svg"/>
 </tile>
 <tile id="35" type="dome_tent">
  <image width="128" height="134" source="../assets/art/objects/dome_tent.svg"/>
 </tile>
 <tile id="36" type="lamp_post">
  <image width="28" height="45" source="../assets/art/objects/lamp_post.svg"/>
 </tile>
 <tile id="37" type="camp_lamp">
  <image width="19" height="26" source="../assets/art/objects/camp_lamp.svg"/>
 </tile>
 <tile id="38" type="reeds">
  <image width="64" height="58" source="../assets/art/objects/reeds.svg"/>
 </tile>
 <tile id="39" type="worn_ground">
  <image width="192" height="154" source="../assets/art/objects/worn_ground.svg"/>
 </tile>
 <tile id="40" type="toadstools">
  <image width="32" height="28" source="../assets/art/objects/toadstools.svg"/>
 </tile>
 <tile id="41" type="rubber_boot">
  <image width="19" height="23" source="../assets/art/objects/rubber_boot.svg"/>
 </tile>
 <tile id="42" type="milk_jug">
  <image width="19" height="19" source="../assets/art/objects/milk_jug.svg"/>
 </tile>
 <tile id="43" type="loaf">
  <image width="24" height="14" source="../assets/art/objects/loaf.svg"/>
 </tile>
 <tile id="44" type="yarn">
  <image width="20" height="17" source="../assets/art/objects/yarn.svg"/>
 </tile>
 <tile id="45" type="egg_basket">
  <image width="23" height="20" source="../assets/art/objects/egg_basket.svg"/>
 </tile>
 <tile id="46" type="pumpkin">
  <image width="23" height="22" source="../assets/art/objects/pumpkin.svg"/>
 </tile>
 <tile id="47" type="horseshoe">
  <image width="17" height="17" source="../assets/art/objects/horseshoe.svg"/>
 </tile>
 <tile id="48" type="straw_hat">
  <image width="24" height="24" source="../assets/art/objects/straw_hat.svg"/>
 </tile>
 <tile id="49" type="kettle">
  <image width="23" height="20" source="../assets/art/objects/kettle.svg"/>
 </tile>
 <tile id="50" type="backpack">
  <image width="24" height="29" source="../assets/art/objects/backpack.svg"/>
 </tile>
 <tile id="51" type="vacuum_flask">
  <image width="10" height="23" source="../assets/art/objects/vacuum_flask.svg"/>
 </tile>
 <tile id="52" type="hatchet">
  <image width="17" height="28" source="../assets/art/objects/hatchet.svg"/>
 </tile>
 <tile id="53" type="firewood">
  <image width="27" height="12" source="../assets/art/objects/firewood.svg"/>
 </tile>
 <tile id="54" type="pine_cone">
  <image width="13" height="18" source="../assets/art/objects/pine_cone.svg"/>
 </tile>
 <tile id="55" type="paddle">
  <image width="12" height="51" source="../assets/art/objects/paddle.svg"/>
 </tile>
 <tile id="56" type="life_ring">
  <image width="32" height="32" source="../assets/art/objects/life_ring.svg"/>
 </tile>
 <tile id="57" type="fishing_rod">
  <image width="14" height="58" source="../assets/art/objects/fishing_rod.svg"/>
 </tile>
</tileset>
