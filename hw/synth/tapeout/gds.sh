#!/usr/bin/env bash
# Joins SYNTH_OUT/chip.def and the cells' layouts into chip.gds, and prints its hash as a fact.
set -euo pipefail

cells=$PDK_ROOT/ihp-sg13g2/libs.ref/sg13g2_stdcell
cd "$SYNTH_OUT"

# The converter stands beside KLayout's libraries on Debian. It splits its lists at commas, which a
# path may hold, so it is given links.
ln -sfn "$cells" cells
ln -sf "$PDK_ROOT/ihp-sg13g2/libs.tech/klayout/tech/sg13g2.map" layers.map
PATH=$PATH:/usr/lib/klayout LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}/usr/lib/klayout \
    strm2gds --lefdef-no-implicit-lef --lefdef-map layers.map --lefdef-macro-resolution-mode 2 \
    --lefdef-lefs cells/lef/sg13g2_tech.lef,cells/lef/sg13g2_stdcell.lef \
    --lefdef-lef-layouts cells/gds/sg13g2_stdcell.gds --no-timestamps chip.def chip.gds >gds.log
rm cells layers.map
sha256sum chip.gds | awk '{ printf "output\t%s\t%s\n", $2, $1 }'
