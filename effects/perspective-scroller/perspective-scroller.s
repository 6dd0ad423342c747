; Text on a receding plane. The texture is a ring of rows, and a row is cells of five texels. Which
; cells fall in a word of the screen never changes, nor which of its pixels they light. So a word is
; a few look-ups in mapping tables, ORed together, and art.c has written them all out as code.
;
; The text moves by one row in PHASES frames, in which time each line of the screen changes just
; once. A phase redraws only its own lines, from the top down, and keeps ahead of the beam. A second
; buffer would double the work.
;
; The two planes of the text sample opposite corners of each pixel. They are the front playfield.

	include	"effect.i"
	include	"sizes.i"

WIDTH		= 320
HEIGHT		= 256
ROW_BYTES	= WIDTH/8
PLANE_BYTES	= ROW_BYTES*HEIGHT
SKY_PLANES	= 3
TEXT_PLANES	= 2
BPLCON2_PF2PRI	= $0040

RING_ROWS	= 256
TEXTURE_ROW	= 4*CELLS		; a cell points to the tables' entries for its value
LINE_PITCH	= 15			; rows from one line of text to the next
HEAD_START	= 6*LINE_PITCH		; rows of text that the first picture has

	if	ROWS_IN_VIEW>=RING_ROWS
	fail	"rows would be printed in view"
	endc

	section	code

Effect_Precalc::
	bsr	MakeRing
	moveq	#HEAD_START-1,d7
.row	bsr	NextRow
	dbf	d7,.row
	rept	PHASES
	bsr	Scroll
	endr
	bra	MakeCopperList

Effect_Show::
	lea	SkyColours(pc),a0
	moveq	#0,d0
	moveq	#1<<SKY_PLANES,d1
	bsr	Palette_Set
	lea	CopperList,a0
	bsr	Copper_Show
.next	bsr	Frame_Wait
	bne	.done
	bsr	Scroll
	PICTURE_DONE
	bra	.next
.done	rts

; Draws the next phase.
Scroll:
	move.w	FarRow(pc),d0
	lsl.w	#2,d0
	lea	Rows,a5
	add.w	d0,a5
	lea	TextPlanes,a4
	move.w	Phase(pc),d0
	lsl.w	#2,d0
	lea	Phases,a0
	move.l	(a0,d0.w),a0
	jsr	(a0)
	addq.w	#1,Phase
	cmp.w	#PHASES,Phase
	beq	.wrap
	rts
.wrap	clr.w	Phase

; Moves the view on by a row, and prints the one that comes into it.
NextRow:
	move.w	FarRow(pc),d0
	addq.b	#1,FarRow+1
	add.b	#ROWS_IN_VIEW,d0
	mulu	#TEXTURE_ROW,d0
	lea	Texture,a0
	add.l	d0,a0
	bsr	ClearRow
	move.l	TextLine(pc),a1
	move.w	GlyphRow(pc),d1
	bsr	PrintRow
	addq.w	#1,d1
	cmp.w	#LINE_PITCH,d1
	bne	.done
	moveq	#0,d1
	bsr	NextTextLine
.done	move.w	d1,GlyphRow
	rts

; a0 = a row of the texture. Changes d0 and a1.
ClearRow:
	move.l	a0,a1
	moveq	#CELLS-1,d0
.cell	move.l	#Tables,(a1)+
	dbf	d0,.cell
	rts

; Prints row d1 of the line of text at a1 in the middle of the texture row at a0.
PrintRow:
	cmp.w	#GLYPH_ROWS,d1
	bhs	.done
	move.w	#2*GLYPHS,d0
	mulu	d1,d0
	lea	Font-2*' '(pc),a2
	add.w	d0,a2
	moveq	#0,d2
	move.b	(a1)+,d2
	moveq	#CELLS/2,d0
	sub.w	d2,d0
	lsl.w	#2,d0
	add.w	d0,a0
	bra	.count
.glyph	moveq	#0,d0
	move.b	(a1)+,d0
	add.w	d0,d0
	lea	(a2,d0.w),a3
	rept	2
	moveq	#0,d0
	move.b	(a3)+,d0
	mulu	#2*TABLES,d0
	add.l	#Tables,d0
	move.l	d0,(a0)+
	endr
.count	dbf	d2,.glyph
.done	rts

NextTextLine:
	move.l	TextLine(pc),a1
	moveq	#0,d0
	move.b	(a1)+,d0
	add.w	d0,a1
	cmp.l	#TextEnd,a1
	bne	.done
	lea	Text(pc),a1
.done	move.l	a1,TextLine
	rts

; Rows lists the ring twice, so that a phase never has to wrap.
MakeRing:
	lea	Texture,a0
	lea	Rows,a2
	move.w	#RING_ROWS-1,d1
.row	bsr	ClearRow
	move.l	a0,4*RING_ROWS(a2)
	move.l	a0,(a2)+
	lea	TEXTURE_ROW(a0),a0
	dbf	d1,.row
	rts

; Each line of the text gets its own colours, which fade with the distance.
MakeCopperList:
	lea	CopperPlanes,a0
	lea	PlaneOrder(pc),a1
	moveq	#1,d2
	moveq	#SKY_PLANES+TEXT_PLANES-1,d3
.plane	move.l	(a1)+,d0
	bsr	Copper_SetPointers
	addq.l	#8,a0
	dbf	d3,.plane
	lea	Inks(pc),a1
	moveq	#SCREEN_TOP+TEXT_TOP,d0
	moveq	#0,d1
.line	bsr	Copper_AddWait
	move.w	#color09,(a0)+
	move.w	(a1),(a0)+
	move.w	#color10,(a0)+
	move.w	(a1)+,(a0)+
	move.w	#color11,(a0)+
	move.w	(a1)+,(a0)+
	addq.w	#1,d0
	cmp.w	#SCREEN_TOP+HEIGHT,d0
	bne	.line
	move.l	#$fffffffe,(a0)
	rts

FarRow:		dc.w	0		; the row of the ring at the top of the view
Phase:		dc.w	0
TextLine:	dc.l	Text		; the line that is being printed
GlyphRow:	dc.w	0

PlaneOrder:	dc.l	Sky,TextPlanes,Sky+PLANE_BYTES,TextPlanes+PLANE_BYTES,Sky+2*PLANE_BYTES
SkyColours:	incbin	"sky-colours.bin"
Inks:		incbin	"inks.bin"
Font:		incbin	"font.bin"

; SAY "CAPITALS" is a line of text, after a byte with its length.
SAY	macro
	dc.b	.end\@-.start\@
.start\@	dc.b	"\1"
.end\@
	if	.end\@-.start\@>CELLS/2
	fail	"this line is wider than the texture"
	endc
	endm

SKIP	macro
	dc.b	0
	endm

Text:
	SAY	"- OCSEMU -"
	SKIP
	SAY	"FAR FROM ANY FAST"
	SAY	"MEMORY A LONE"
	SAY	"68000 RACES THE"
	SAY	"BEAM DOWN A SINGLE"
	SAY	"SCREEN."
	SKIP
	SAY	"IT HAS NO TIME TO"
	SAY	"DIVIDE. ITS TABLES"
	SAY	"KNOW WHERE EVERY"
	SAY	"TEXEL WILL FALL"
	SAY	"AND IT DRAWS JUST"
	SAY	"ONE LINE IN FIVE."
	SKIP
	SAY	"THE BEAM HAS NEVER"
	SAY	"CAUGHT IT YET..."
	SKIP
	SKIP
TextEnd:
	even

; ---- The phases. They get a4 = the planes of the text, a5 = Rows from FarRow on.

LINE	macro				; plane,y,first word,texture row,first cell
	lea	(\1)*PLANE_BYTES+(\2)*ROW_BYTES+2*(\3)(a4),a2
	move.l	4*(\4)(a5),a0
	if	\5
	lea	4*(\5)(a0),a0
	endc
	endm

CELL	macro
	move.l	(a0)+,a1
	endm

MAP	macro				; table: begins a word
	move.w	2*(\1)(a1),d0
	endm

MIX	macro				; table: adds to it
	or.w	2*(\1)(a1),d0
	endm

PUT	macro
	move.w	d0,(a2)+
	endm

	section	data

	include	"phases.i"
Tables:	incbin	"tables.bin"

	section	data_c

Sky:	incbin	"sky.bin"

CopperList:
	COP_WINDOW WIDTH,HEIGHT
	COP_MOVE bplcon0,(SKY_PLANES+TEXT_PLANES)*BPLCON0_PLANE|BPLCON0_DUAL|BPLCON0_COLOR
	COP_MOVE bplcon2,BPLCON2_PF2PRI
CopperPlanes:
	COP_POINTERS bpl1pt,SKY_PLANES+TEXT_PLANES
	ds.l	4*(HEIGHT-TEXT_TOP)+2

	section	bss

Rows:		ds.l	2*RING_ROWS
Texture:	ds.b	RING_ROWS*TEXTURE_ROW

	section	bss_c

TextPlanes:	ds.b	TEXT_PLANES*PLANE_BYTES
