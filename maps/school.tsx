<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="school" tilewidth="512" tileheight="896" tilecount="61" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="school_desk">
  <image width="77" height="36" source="../assets/art/objects/school_desk.svg"/>
 </tile>
 <tile id="1" type="school_chair">
  <image width="27" height="28" source="../assets/art/objects/school_chair.svg"/>
 </tile>
 <tile id="2" type="chalkboard">
  <image width="179" height="27" source="../assets/art/objects/chalkboard.svg"/>
 </tile>
 <tile id="3" type="wall_map">
  <image width="102" height="26" source="../assets/art/objects/wall_map.svg"/>
 </tile>
 <tile id="4" type="globe">
  <image width="36" height="36" source="../assets/art/objects/globe.svg"/>
 </tile>
 <tile id="5" type="cubbies">
  <image width="102" height="27" source="../assets/art/objects/cubbies.svg"/>
 </tile>
 <tile id="6" type="beanbag">
  <image width="54" height="54" source="../assets/art/objects/beanbag.svg"/>
 </tile>
 <tile id="7" type="play_rug">
  <image width="166" height="128" source="../assets/art/objects/play_rug.svg"/>
 </tile>
 <tile id="8" type="science_bench">
  <image width="154" height="51" source="../assets/art/objects/science_bench.svg"/>
 </tile>
 <tile id="9" type="specimen_shelf">
  <image width="102" height="28" source="../assets/art/objects/specimen_shelf.svg"/>
 </tile>
 <tile id="10" type="model_skeleton">
  <image width="38" height="41" source="../assets/art/objects/model_skeleton.svg"/>
 </tile>
 <tile id="11" type="child_easel">
  <image width="49" height="45" source="../assets/art/objects/child_easel.svg"/>
 </tile>
 <tile id="12" type="art_table">
  <image width="128" height="64" source="../assets/art/objects/art_table.svg"/>
 </tile>
 <tile id="13" type="paint_splatter">
  <image width="70" height="58" source="../assets/art/objects/paint_splatter.svg"/>
 </tile>
 <tile id="14" type="pottery_wheel">
  <image width="45" height="51" source="../assets/art/objects/pottery_wheel.svg"/>
 </tile>
 <tile id="15" type="drum_kit">
  <image width="96" height="77" source="../assets/art/objects/drum_kit.svg"/>
 </tile>
 <tile id="16" type="xylophone">
  <image width="70" height="36" source="../assets/art/objects/xylophone.svg"/>
 </tile>
 <tile id="17" type="music_stand">
  <image width="32" height="28" source="../assets/art/objects/music_stand.svg"/>
 </tile>
 <tile id="18" type="photocopier">
  <image width="70" height="42" source="../assets/art/objects/photocopier.svg"/>
 </tile>
 <tile id="19" type="lockers">
  <image width="104" height="32" source="../assets/art/objects/lockers.svg"/>
 </tile>
 <tile id="20" type="locker_open">
  <image width="70" height="64" source="../assets/art/objects/locker_open.svg"/>
 </tile>
 <tile id="21" type="coat_pegs">
  <image width="102" height="23" source="../assets/art/objects/coat_pegs.svg"/>
 </tile>
 <tile id="22" type="pin_board">
  <image width="90" height="22" source="../assets/art/objects/pin_board.svg"/>
 </tile>
 <tile id="23" type="trophy_case">
  <image width="102" height="31" source="../assets/art/objects/trophy_case.svg"/>
 </tile>
 <tile id="24" type="drinking_fountain">
  <image width="29" height="27" source="../assets/art/objects/drinking_fountain.svg"/>
 </tile>
 <tile id="25" type="school_crest">
  <image width="141" height="141" source="../assets/art/objects/school_crest.svg"/>
 </tile>
 <tile id="26" type="canteen_table">
  <image width="154" height="96" source="../assets/art/objects/canteen_table.svg"/>
 </tile>
 <tile id="27" type="serving_counter">
  <image width="141" height="51" source="../assets/art/objects/serving_counter.svg"/>
 </tile>
 <tile id="28" type="stall_wall">
  <image width="6" height="83" source="../assets/art/objects/stall_wall.svg"/>
 </tile>
 <tile id="29" type="janitor_cart">
  <image width="64" height="36" source="../assets/art/objects/janitor_cart.svg"/>
 </tile>
 <tile id="30" type="court_lines">
  <image width="512" height="896" source="../assets/art/objects/court_lines.svg"/>
 </tile>
 <tile id="31" type="basketball_hoop">
  <image width="96" height="70" source="../assets/art/objects/basketball_hoop.svg"/>
 </tile>
 <tile id="32" type="bleachers">
  <image width="256" height="83" source="../assets/art/objects/bleachers.svg"/>
 </tile>
 <tile id="33" type="gym_mat">
  <image width="115" height="70" source="../assets/art/objects/gym_mat.svg"/>
 </tile>
 <tile id="34" type="vaulting_horse">
  <image width="90" height="42" source="../assets/art/objects/vaulting_horse.svg"/>
 </tile>
 <tile id="35" type="wall_bars">
  <image width="154" height="23" source="../assets/art/objects/wall_bars.svg"/>
 </tile>
 <tile id="36" type="ball_cart">
  <image width="64" height="45" source="../assets/art/objects/ball_cart.svg"/>
 </tile>
 <tile id="37" type="hula_hoops">
  <image width="70" height="61" source="../assets/art/objects/hula_hoops.svg"/>
 </tile>
 <tile id="38" type="hopscotch">
  <image width="70" height="205" source="../assets/art/objects/hopscotch.svg"/>
 </tile>
 <tile id="39" type="bike_rack">
  <image width="141" height="96" source="../assets/art/objects/bike_rack.svg"/>
 </tile>
 <tile id="40" type="school_bus">
  <image width="160" height="486" source="../assets/art/objects/school_bus.svg"/>
 </tile>
 <tile id="41" type="basketball">
  <image width="19" height="19" source="../assets/art/objects/basketball.svg"/>
 </tile>
 <tile id="42" type="sports_cone">
  <image width="19" height="19" source="../assets/art/objects/sports_cone.svg"/>
 </tile>
 <tile id="43" type="satchel">
  <image width="24" height="23" source="../assets/art/objects/satchel.svg"/>
 </tile>
 <tile id="44" type="conical_flask">
  <image width="15" height="19" source="../assets/art/objects/conical_flask.svg"/>
 </tile>
 <tile id="45" type="crayons">
  <image width="17" height="19" source="../assets/art/objects/crayons.svg"/>
 </tile>
 <tile id="46" type="lunch_tray">
  <image width="28" height="20" source="../assets/art/objects/lunch_tray.svg"/>
 </tile>
 <tile id="47" type="tambourine">
  <image width="20" height="20" source="../assets/art/objects/tambourine.svg"/>
 </tile>
 <tile id="48" type="paint_palette">
  <image width="24" height="19" source="../assets/art/objects/paint_palette.svg"/>
 </tile>
 <tile id="49" type="exercise_book">
  <image width="15" height="20" source="../assets/art/objects/exercise_book.svg"/>
 </tile>
 <tile id="50" type="paper_plane">
  <image width="18" height="22" source="../assets/art/objects/paper_plane.svg"/>
 </tile>
 <tile id="51" type="trophy">
  <image width="18" height="18" source="../assets/art/objects/trophy.svg"/>
 </tile>
 <tile id="52" type="plain_table">
  <image width="115" height="58" source="../assets/art/objects/plain_table.svg"/>
 </tile>
 <tile id="53" type="toppled_chair">
  <image width="36" height="49" source="../assets/art/objects/toppled_chair.svg"/>
 </tile>
 <tile id="54" type="scattered_books">
  <image width="70" height="51" source="../assets/art/objects/scattered_books.svg"/>
 </tile>
 <tile id="55" type="child_drawings">
  <image width="70" height="45" source="../assets/art/objects/child_drawings.svg"/>
 </tile>
 <tile id="56" type="fallen_tiles">
  <image width="70" height="58" source="../assets/art/objects/fallen_tiles.svg"/>
 </tile>
 <tile id="57" type="muddy_prints">
  <image width="38" height="141" source="../assets/art/objects/muddy_prints.svg"/>
 </tile>
 <tile id="58" type="waste_basket">
  <image width="23" height="23" source="../assets/art/objects/waste_basket.svg"/>
 </tile>
 <tile id="59" type="broom_rack">
  <image width="83" height="26" source="../assets/art/objects/broom_rack.svg"/>
 </tile>
 <tile id="60" type="vending_machine">
  <image width="64" height="49" source="../assets/art/objects/vending_machine.svg"/>
 </tile>
</tileset>
