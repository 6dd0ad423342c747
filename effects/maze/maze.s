; A maze of textured walls, to walk with a joystick in port 2. Left alone, it gives a tour.
;
; All walls are equally high and symmetric about the eye's height, so one line describes a picture:
; for each column, the height of the tallest wall there, which is the nearest (depth.i). Only the
; upper half is drawn, column by column (columns.i). The copper shows it again upside down, and
; colours the floor and ceiling. A fifth plane gives each wall one of two palettes (screen.i).
;
; While the walker moves (walk.i), pixels are 2 x 2. When it stops, one picture is drawn at 1 x 1.

	include	"effect.i"
	include	"sizes.i"

WIDTH		= 320
HALF		= HEIGHT/2
ROW_BYTES	= WIDTH/8
PLANE_BYTES	= ROW_BYTES*HALF
PICTURE_FRAMES	= 4

CELL		= 256			; places are in 256ths of a cell; x is east and y south
HEIGHT_SHIFT	= 5			; heights are in 32nds of a line, from the horizon up
TALLEST		= 511			; lines; the walker gets no nearer than that

; A byte of samples is two pixels. A row has four quarters, which take the bytes in turn.
SAMPLE_ROW	= 4*ROW_BYTES
SAMPLE_BYTES	= SAMPLE_ROW*HALF

; One of the two resolutions.
	rsreset
mode_shift	rs.w	1		; 1 if pixels are doubled
mode_columns	rs.w	1
mode_rows	rs.w	1
mode_pages	rs.l	2*2		; for each page its blits and its copper list
MODE_PAGE	= 8

; As art.c writes them.
	rsreset
wall_axis	rs.w	1		; 0 if the wall lies at one x, 2 if at one y
wall_place	rs.w	1		; that x or y
wall_facing	rs.w	1		; 1 if it is seen from smaller ones, or else -1
wall_left	rs.w	2		; an end, as offsets in GridX and GridY
wall_right	rs.w	2
wall_palette	rs.w	1
wall_texture	rs.l	1		; the offset of its lightest shade
WALL_SIZE	rs.b	0

; The depth buffer.
	rsreset
column_height	rs.w	1
column_wall	rs.w	1		; an offset in Walls
column_ray	rs.l	2		; x and y; its part along the heading is 1<<RAY_SHIFT
COLUMN_SIZE	rs.b	0
RAY_SHIFT	= 29

	section	code

Effect_Precalc::
	bsr	MakeScalers
	bsr	MakePlaces
	bra	PrepareScreen

Effect_Show::
	lea	Colours(pc),a0
	moveq	#0,d0
	moveq	#32,d1
	bsr	Palette_Set
	lea	ReadJoystick(pc),a0
	bsr	Frame_SetHook
.next	bsr	Walk
	lea	Coarse(pc),a5
	bne	.draw
	lea	Fine(pc),a5
	cmp.l	ShownMode(pc),a5
	bne	.draw
	bsr	KeepPace
	bra	.test
.draw	bsr	DrawPicture
.test	beq	.next
	rts

; a5 = the mode, as in all that this calls. Returns NE if the effect is to end.
DrawPicture:
	move.l	a5,ShownMode
	bsr	FindWalls
	bsr	DrawPaletteEdges
	bsr	DrawColumns
	bsr	Picture_Wait
	eor.w	#MODE_PAGE,Page
	move.w	Page(pc),d0
	movem.l	mode_pages(a5,d0.w),a0/a2
	sub.l	a1,a1
	bsr	Blit_Start
	bsr	Blit_Finish
	bsr	KeepPace
	move.l	a2,a0
	bsr	Picture_Show
	tst.b	Frame_Stop
	rts

; Waits until PICTURE_FRAMES after the last call. Returns NE if the effect is to end.
KeepPace:
	move.l	LastBeat(pc),d0
	addq.l	#PICTURE_FRAMES,d0
	bsr	Frame_WaitUntil
	movem.l	Frame_Count,d0		; MOVEM keeps the flags
	movem.l	d0,LastBeat
	rts

	include	"walk.i"
	include	"depth.i"
	include	"columns.i"
	include	"screen.i"

Coarse:		dc.w	1,WIDTH/2,HALF/2
		dc.l	CoarseBlits0,CopperLists,CoarseBlits1,CopperLists+LIST_SIZE
Fine:		dc.w	0,WIDTH,HALF
		dc.l	FineBlits0,CopperLists+2*LIST_SIZE,FineBlits1,CopperLists+3*LIST_SIZE

ShownMode:	dc.l	0
Page:		dc.w	0
LastBeat:	dc.l	0

Colours:	incbin	"colours.bin"
Walls:		incbin	"walls.bin"

	section	bss

Columns:	ds.b	WIDTH*COLUMN_SIZE

	section	bss_c

Samples:	ds.b	2*SAMPLE_BYTES	; the second half is for the odd columns of a fine picture
