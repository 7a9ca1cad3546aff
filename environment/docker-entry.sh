#!/bin/sh
# Runs Konkordanz as whichever user the container was given. Where another user has filled the cache, this one cannot
# write to its folders, and gets a folder of its own in it.
own=$KONKORDANZ_CACHE/user-$(id -u)
foreign=$(find "$KONKORDANZ_CACHE" -path "$KONKORDANZ_CACHE/user-*" -prune -o -type d ! -writable -print -quit 2>/dev/null)
if [ -d "$own" ] || [ -n "$foreign" ]; then export KONKORDANZ_CACHE="$own"; fi
exec konkordanz "$@"
