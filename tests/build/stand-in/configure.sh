#!/bin/sh
# Stands in for each configure script of binutils, GCC and newlib.
set -eu
folder=$(dirname "$0")
{
    echo "srcdir = $folder"
    echo "name = $(cat "$folder/name")"
    cat "$folder/Makefile.in"
} >Makefile
echo "configure $(cat "$folder/name")" >>"$(cat "$folder/control")/journal"
