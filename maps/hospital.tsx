<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="hospital" tilewidth="192" tileheight="307" tilecount="68" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="hospital_bed">
  <image width="64" height="134" source="../assets/art/objects/hospital_bed.svg"/>
 </tile>
 <tile id="1" type="hospital_bed_unmade">
  <image width="64" height="134" source="../assets/art/objects/hospital_bed_unmade.svg"/>
 </tile>
 <tile id="2" type="bed_frame">
  <image width="64" height="134" source="../assets/art/objects/bed_frame.svg"/>
 </tile>
 <tile id="3" type="restraint_bed">
  <image width="64" height="134" source="../assets/art/objects/restraint_bed.svg"/>
 </tile>
 <tile id="4" type="mattress">
  <image width="58" height="122" source="../assets/art/objects/mattress.svg"/>
 </tile>
 <tile id="5" type="bedside_cabinet">
  <image width="29" height="29" source="../assets/art/objects/bedside_cabinet.svg"/>
 </tile>
 <tile id="6" type="privacy_screen">
  <image width="115" height="23" source="../assets/art/objects/privacy_screen.svg"/>
 </tile>
 <tile id="7" type="drip_stand">
  <image width="31" height="31" source="../assets/art/objects/drip_stand.svg"/>
 </tile>
 <tile id="8" type="gurney">
  <image width="49" height="128" source="../assets/art/objects/gurney.svg"/>
 </tile>
 <tile id="9" type="shrouded_body">
  <image width="49" height="128" source="../assets/art/objects/shrouded_body.svg"/>
 </tile>
 <tile id="10" type="wheelchair">
  <image width="45" height="61" source="../assets/art/objects/wheelchair.svg"/>
 </tile>
 <tile id="11" type="straitjacket">
  <image width="58" height="49" source="../assets/art/objects/straitjacket.svg"/>
 </tile>
 <tile id="12" type="linen_shelves">
  <image width="102" height="32" source="../assets/art/objects/linen_shelves.svg"/>
 </tile>
 <tile id="13" type="waiting_seats">
  <image width="128" height="36" source="../assets/art/objects/waiting_seats.svg"/>
 </tile>
 <tile id="14" type="reception_desk">
  <image width="179" height="58" source="../assets/art/objects/reception_desk.svg"/>
 </tile>
 <tile id="15" type="medicine_cabinet">
  <image width="77" height="29" source="../assets/art/objects/medicine_cabinet.svg"/>
 </tile>
 <tile id="16" type="instrument_trolley">
  <image width="49" height="32" source="../assets/art/objects/instrument_trolley.svg"/>
 </tile>
 <tile id="17" type="operating_table">
  <image width="70" height="134" source="../assets/art/objects/operating_table.svg"/>
 </tile>
 <tile id="18" type="surgical_lamp">
  <image width="51" height="64" source="../assets/art/objects/surgical_lamp.svg"/>
 </tile>
 <tile id="19" type="exam_couch">
  <image width="46" height="122" source="../assets/art/objects/exam_couch.svg"/>
 </tile>
 <tile id="20" type="dentist_chair">
  <image width="70" height="109" source="../assets/art/objects/dentist_chair.svg"/>
 </tile>
 <tile id="21" type="xray_machine">
  <image width="83" height="134" source="../assets/art/objects/xray_machine.svg"/>
 </tile>
 <tile id="22" type="shock_machine">
  <image width="51" height="42" source="../assets/art/objects/shock_machine.svg"/>
 </tile>
 <tile id="23" type="hydro_tub">
  <image width="58" height="128" source="../assets/art/objects/hydro_tub.svg"/>
 </tile>
 <tile id="24" type="weighing_scales">
  <image width="32" height="42" source="../assets/art/objects/weighing_scales.svg"/>
 </tile>
 <tile id="25" type="gas_cylinders">
  <image width="45" height="26" source="../assets/art/objects/gas_cylinders.svg"/>
 </tile>
 <tile id="26" type="lab_bench">
  <image width="128" height="46" source="../assets/art/objects/lab_bench.svg"/>
 </tile>
 <tile id="27" type="skeleton">
  <image width="36" height="67" source="../assets/art/objects/skeleton.svg"/>
 </tile>
 <tile id="28" type="parallel_bars">
  <image width="58" height="166" source="../assets/art/objects/parallel_bars.svg"/>
 </tile>
 <tile id="29" type="morgue_drawers">
  <image width="154" height="64" source="../assets/art/objects/morgue_drawers.svg"/>
 </tile>
 <tile id="30" type="autopsy_table">
  <image width="58" height="134" source="../assets/art/objects/autopsy_table.svg"/>
 </tile>
 <tile id="31" type="coffin">
  <image width="45" height="125" source="../assets/art/objects/coffin.svg"/>
 </tile>
 <tile id="32" type="archive_shelves">
  <image width="115" height="31" source="../assets/art/objects/archive_shelves.svg"/>
 </tile>
 <tile id="33" type="kitchen_range">
  <image width="128" height="55" source="../assets/art/objects/kitchen_range.svg"/>
 </tile>
 <tile id="34" type="laundry_cart">
  <image width="64" height="45" source="../assets/art/objects/laundry_cart.svg"/>
 </tile>
 <tile id="35" type="mangle">
  <image width="77" height="51" source="../assets/art/objects/mangle.svg"/>
 </tile>
 <tile id="36" type="sewing_table">
  <image width="70" height="38" source="../assets/art/objects/sewing_table.svg"/>
 </tile>
 <tile id="37" type="easel">
  <image width="49" height="42" source="../assets/art/objects/easel.svg"/>
 </tile>
 <tile id="38" type="billiard_table">
  <image width="154" height="86" source="../assets/art/objects/billiard_table.svg"/>
 </tile>
 <tile id="39" type="chess_table">
  <image width="51" height="51" source="../assets/art/objects/chess_table.svg"/>
 </tile>
 <tile id="40" type="gramophone">
  <image width="32" height="36" source="../assets/art/objects/gramophone.svg"/>
 </tile>
 <tile id="41" type="lift_cage">
  <image width="128" height="128" source="../assets/art/objects/lift_cage.svg"/>
 </tile>
 <tile id="42" type="pew">
  <image width="166" height="36" source="../assets/art/objects/pew.svg"/>
 </tile>
 <tile id="43" type="altar">
  <image width="141" height="61" source="../assets/art/objects/altar.svg"/>
 </tile>
 <tile id="44" type="lectern">
  <image width="38" height="35" source="../assets/art/objects/lectern.svg"/>
 </tile>
 <tile id="45" type="font">
  <image width="54" height="54" source="../assets/art/objects/font.svg"/>
 </tile>
 <tile id="46" type="organ">
  <image width="154" height="70" source="../assets/art/objects/organ.svg"/>
 </tile>
 <tile id="47" type="candle_rack">
  <image width="64" height="26" source="../assets/art/objects/candle_rack.svg"/>
 </tile>
 <tile id="48" type="angel_statue">
  <image width="70" height="54" source="../assets/art/objects/angel_statue.svg"/>
 </tile>
 <tile id="49" type="fountain">
  <image width="179" height="179" source="../assets/art/objects/fountain.svg"/>
 </tile>
 <tile id="50" type="grave">
  <image width="51" height="115" source="../assets/art/objects/grave.svg"/>
 </tile>
 <tile id="51" type="ambulance">
  <image width="128" height="307" source="../assets/art/objects/ambulance.svg"/>
 </tile>
 <tile id="52" type="rubble">
  <image width="83" height="64" source="../assets/art/objects/rubble.svg"/>
 </tile>
 <tile id="53" type="floor_hole">
  <image width="141" height="109" source="../assets/art/objects/floor_hole.svg"/>
 </tile>
 <tile id="54" type="puddle">
  <image width="83" height="58" source="../assets/art/objects/puddle.svg"/>
 </tile>
 <tile id="55" type="tally_marks">
  <image width="58" height="36" source="../assets/art/objects/tally_marks.svg"/>
 </tile>
 <tile id="56" type="floor_mosaic">
  <image width="192" height="192" source="../assets/art/objects/floor_mosaic.svg"/>
 </tile>
 <tile id="57" type="syringe">
  <image width="27" height="10" source="../assets/art/objects/syringe.svg"/>
 </tile>
 <tile id="58" type="pill_bottle">
  <image width="13" height="18" source="../assets/art/objects/pill_bottle.svg"/>
 </tile>
 <tile id="59" type="kidney_dish">
  <image width="23" height="15" source="../assets/art/objects/kidney_dish.svg"/>
 </tile>
 <tile id="60" type="bedpan">
  <image width="20" height="27" source="../assets/art/objects/bedpan.svg"/>
 </tile>
 <tile id="61" type="patient_chart">
  <image width="17" height="22" source="../assets/art/objects/patient_chart.svg"/>
 </tile>
 <tile id="62" type="specimen_jar">
  <image width="17" height="20" source="../assets/art/objects/specimen_jar.svg"/>
 </tile>
 <tile id="63" type="bone_saw">
  <image width="29" height="13" source="../assets/art/objects/bone_saw.svg"/>
 </tile>
 <tile id="64" type="bandage">
  <image width="23" height="14" source="../assets/art/objects/bandage.svg"/>
 </tile>
 <tile id="65" type="chalice">
  <image width="15" height="20" source="../assets/art/objects/chalice.svg"/>
 </tile>
 <tile id="66" type="crutch">
  <image width="15" height="70" source="../assets/art/objects/crutch.svg"/>
 </tile>
 <tile id="67" type="church_bell">
  <image width="141" height="102" source="../assets/art/objects/church_bell.svg"/>
 </tile>
</tileset>
