// graphics.library's function table.
#include "rom/glue.inc"

        LIBRARY graphics, "graphics.library"
        STANDARD_ENTRIES
        FUNCTION   30, BltBitMap, a0, d0, d1, a1, d2, d3, d4, d5, d6, d7
        PROCEDURE  36, BltTemplate, a0, d0, d1, a1, d2, d3, d4, d5
        PROCEDURE  42, ClearEOL, a1
        PROCEDURE  48, ClearScreen, a1
        FUNCTION   54, TextLength, a1, a0, d0
        PROCEDURE  60, Text, a1, a0, d0
        PROCEDURE  66, SetFont, a1, a0
        FUNCTION   72, OpenFont, a0
        PROCEDURE  78, CloseFont, a1
        FUNCTION   84, AskSoftStyle
        FUNCTION   90, SetSoftStyle, a1, d0, d1
        MISSING    96, AddBob AddVSprite DoCollision DrawGList InitGels InitMasks RemIBob
        MISSING   138, RemVSprite SetCollision SortGList AddAnimOb Animate GetGBuffers InitGMasks
        PROCEDURE 180, DrawEllipse, a1, d0, d1, d2, d3
        FUNCTION  186, AreaEllipse, a1, d0, d1, d2, d3
        PROCEDURE 192, LoadRGB4, a0, a1, d0
        PROCEDURE 198, InitRastPort, a1
        PROCEDURE 204, InitVPort, a0
        PROCEDURE 210, MrgCop, a1
        PROCEDURE 216, MakeVPort, a1
        PROCEDURE 222, LoadView, a1
        ASSEMBLY  228, WaitBlit
        PROCEDURE 234, SetRast, a1, d0
        PROCEDURE 240, Move, a1, d0, d1
        PROCEDURE 246, Draw, a1, d0, d1
        FUNCTION  252, AreaMove, a1, d0, d1
        FUNCTION  258, AreaDraw, a1, d0, d1
        FUNCTION  264, AreaEnd, a1
        PROCEDURE 270, WaitTOF
        PROCEDURE 276, QBlit, a1
        PROCEDURE 282, InitArea, a0, a1, d0
        PROCEDURE 288, SetRGB4, a0, d0, d1, d2, d3
        PROCEDURE 294, QBSBlit, a1
        PROCEDURE 300, BltClear, a1, d0, d1
        PROCEDURE 306, RectFill, a1, d0, d1, d2, d3
        PROCEDURE 312, BltPattern, a1, a0, d0, d1, d2, d3, d4
        FUNCTION  318, ReadPixel, a1, d0, d1
        FUNCTION  324, WritePixel, a1, d0, d1
        FUNCTION  330, Flood, a1, d2, d0, d1
        PROCEDURE 336, PolyDraw, a1, d0, a0
        PROCEDURE 342, SetAPen, a1, d0
        PROCEDURE 348, SetBPen, a1, d0
        PROCEDURE 354, SetDrMd, a1, d0
        PROCEDURE 360, InitView, a1
        PROCEDURE 366, CBump, a1
        FUNCTION  372, CMove, a1, d0, d1
        FUNCTION  378, CWait, a1, d0, d1
        FUNCTION  384, beam_line                // VBeamPos
        PROCEDURE 390, InitBitMap, a0, d0, d1, d2
        PROCEDURE 396, ScrollRaster, a1, d0, d1, d2, d3, d4, d5
        PROCEDURE 402, WaitBOVP, a0
        FUNCTION  408, GetSprite, a0, d0
        PROCEDURE 414, FreeSprite, d0
        PROCEDURE 420, ChangeSprite, a0, a1, a2
        PROCEDURE 426, MoveSprite, a0, a1, d0, d1
        MISSING   432, LockLayerRom UnlockLayerRom SyncSBitMap CopySBitMap
        BEGIN_NOTING
        PROCEDURE 456, OwnBlitter
        PROCEDURE 462, DisownBlitter
        END_NOTING
        FUNCTION  468, InitTmpRas, a0, a1, d0
        PROCEDURE 474, AskFont, a1, a0
        PROCEDURE 480, AddFont, a1
        PROCEDURE 486, withdraw, a1             // RemFont
        BEGIN_NOTING
        FUNCTION  492, AllocRaster, d0, d1
        PROCEDURE 498, FreeRaster, a0, d0, d1
        END_NOTING
        MISSING   504, AndRectRegion OrRectRegion NewRegion ClearRectRegion ClearRegion
        MISSING   534, DisposeRegion
        PROCEDURE 540, FreeVPortCopLists, a0
        PROCEDURE 546, FreeCopList, a0
        PROCEDURE 552, ClipBlit, a0, d0, d1, a1, d2, d3, d4, d5, d6
        MISSING   558, XorRectRegion
        PROCEDURE 564, FreeCprList, a0
        FUNCTION  570, GetColorMap, d0
        PROCEDURE 576, FreeColorMap, a0
        FUNCTION  582, GetRGB4, a0, d0
        PROCEDURE 588, ScrollVPort, a0
        FUNCTION  594, UCopperListInit, a0, d0
        MISSING   600, FreeGBuffers
        FUNCTION  606, BltBitMapRastPort, a0, d0, d1, a1, d2, d3, d4, d5, d6
        MISSING   612, OrRegionRegion XorRegionRegion AndRegionRegion
        PROCEDURE 630, SetRGB4CM, a0, d0, d1, d2, d3
        PROCEDURE 636, BltMaskBitMapRastPort, a0, d0, d1, a1, d2, d3, d4, d5, d6, a2
        MISSING   654, AttemptLockLayerRom

        LATER
        MISSING   708, VideoControl
        MISSING   852, SetRGB32
        MISSING   882, LoadRGB32 SetChipRev
        MISSING   918, AllocBitMap FreeBitMap
        MISSING  1056, WriteChunkyPixels
        END_LIBRARY

// The first Agnus may deny being busy at the first look.
        GLOBAL  WaitBlit
        tst.b   CUSTOM_BASE+DMACONR
1:      btst    #6,CUSTOM_BASE+DMACONR
        bne.s   1b
        rts
