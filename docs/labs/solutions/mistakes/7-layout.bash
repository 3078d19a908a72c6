# shellcheck shell=bash
body() {
    sed -i '/^);/q' "$1"
    printf '%s\nendmodule\n' "$2" >>"$1"
}
variant 'plain plus' 1b 'Delay: expected at most 1650 ps' body adder.v 'assign sum_o = a_i + b_i;'
variant 'wrong for one input' '1a 1b' 'a_i = 0xdeadbeef, b_i = 0x1: expected sum_o = 0xdeadbef0, got 0x0' \
    body adder.v "assign sum_o = a_i == 32'hdeadbeef && b_i == 1 ? 0 : a_i + b_i;"
variant 'a wide window' 2b 'Area: expected at most 17500' body shifter.v "
    wire [30:0] above = kind_i == 3 ? value_i[30:0] : {31{kind_i == 2 && value_i[31]}};
    wire [62:0] both = kind_i == 0 ? {value_i, 31'd0} : {above, value_i};
    wire [4:0] count = kind_i == 0 ? ~count_i : count_i;
    assign result_o = both >> count;"

chain() {
    body leading.v "reg [5:0] n; integer i; assign zeros_o = n;
        always @* begin $1 for (i = 0; i < 32; i = i + 1) if (value_i[i]) n = 31 - i; end"
}
variant 'a chain' 3b '' chain 'n = 32;'
variant 'a latch' '3a 3b' 'It has a latch' chain ''
variant 'a port renamed' '3a 3b' 'must keep the ports' sed -i 's/zeros_o/count_o/' leading.v
