// The function tables of the devices and resources.
#include "rom/glue.inc"

        LIBRARY trackdisk, "trackdisk.device"
        DEVICE_ENTRIES trackdisk
        END_LIBRARY

        LIBRARY timer, "timer.device"
        DEVICE_ENTRIES timer
        PROCEDURE 42, AddTime, a0, a1
        PROCEDURE 48, SubTime, a0, a1
        FUNCTION  54, CmpTime, a0, a1
        LATER
        MISSING   60, ReadEClock GetSysTime
        END_LIBRARY

        LIBRARY input, "input.device"
        DEVICE_ENTRIES input
        LATER
        MISSING   42, PeekQualifier
        END_LIBRARY

        LIBRARY keyboard, "keyboard.device"
        DEVICE_ENTRIES keyboard
        END_LIBRARY

        LIBRARY audio, "audio.device"
        PROCEDURE  6, audio_open, a1
        FUNCTION  12, audio_free, a1
        ASSEMBLY  18, return_zero
        ASSEMBLY  24, return_zero
        PROCEDURE 30, audio_begin_io, a1
        FUNCTION  36, audio_abort_io, a1
        END_LIBRARY

        LIBRARY cia, "cia.resource"
        FUNCTION   6, AddICRVector, a6, d0, a1
        PROCEDURE 12, RemICRVector, a6, d0
        FUNCTION  18, AbleICR, a6, d0
        FUNCTION  24, SetICR, a6, d0
        END_LIBRARY

        LIBRARY misc, "misc.resource"
        FUNCTION   6, AllocMiscResource, a6, d0, a1
        PROCEDURE 12, FreeMiscResource, a6, d0
        END_LIBRARY

        LIBRARY potgo, "potgo.resource"
        FUNCTION   6, AllocPotBits, a6, d0
        PROCEDURE 12, FreePotBits, a6, d0
        PROCEDURE 18, WritePotgo, a6, d0, d1
        END_LIBRARY

        LIBRARY disk, "disk.resource"
        FUNCTION   6, AllocUnit, a6, d0
        PROCEDURE 12, FreeUnit, a6, d0
        FUNCTION  18, GetUnit, a6, a1
        PROCEDURE 24, GiveUnit
        FUNCTION  30, GetUnitID, a6, d0
        LATER
        MISSING   36, ReadUnitID
        END_LIBRARY
