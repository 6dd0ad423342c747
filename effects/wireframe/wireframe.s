; A wireframe ship in hires. For each picture, three fixed-point matrices are multiplied into one,
; which turns the ship's original points, so that no rounding error builds up. Meanwhile the blitter
; clears the hidden screen. It then draws the edges there, and the screens are flipped.
;
; An edge between two faces that look away is dotted, by the blitter's line pattern.

	include	"effect.i"
	include	"ship.i"

WIDTH		= 640
HEIGHT		= 256
ROW_BYTES	= WIDTH/8
PLANE_BYTES	= ROW_BYTES*HEIGHT
DOTS		= %1000100010001000

; Turned points are in quarters of the ship's own unit, and so are these.
REACH		= RADIUS/4
NEAREST		= 4*REACH
FARTHEST	= 11*REACH
FOCUS		= 480			; in lines
MARGIN		= 3			; lines, for what perspective adds to the ship's radius

	rsreset
vertex_x	rs.w	1
vertex_y	rs.w	1
VERTEX_SIZE	rs.b	0

; A screen, and the part of it that its last ship may have touched.
	rsreset
sheet_offset	rs.w	1
sheet_modulo	rs.w	1
sheet_size	rs.w	1		; for BLTSIZE
sheet_plane	rs.b	PLANE_BYTES
SHEET_SIZE	rs.b	0

	section	code

Effect_Precalc::
	lea	FirstList,a0
	lea	FirstSheet,a1
	bsr	PrepareScreen
	lea	SecondList,a0
	lea	SecondSheet,a1

; a0 = room for a copper list, a1 = its sheet.
PrepareScreen:
	move.w	#1<<6|1,sheet_size(a1)
	move.l	a0,a2
	lea	ListHead(pc),a3
	moveq	#HEAD_SIZE/4-1,d0
.head	move.l	(a3)+,(a2)+
	dbf	d0,.head
	moveq	#sheet_plane,d0
	add.l	a1,d0
	move.l	#Sky,d1
	sub.l	d0,d1
	moveq	#2,d2
	bsr	Copper_SetPointers
	move.l	a2,a0

; Appends the colour of the sky's plane at a0, for each line where it changes.
AddSkyColours:
	lea	SkyColours(pc),a1
	moveq	#SCREEN_TOP,d0
	moveq	#0,d1
	moveq	#-1,d2
.line	cmp.w	(a1)+,d2
	beq	.next
	move.w	-2(a1),d2
	bsr	Copper_AddWait
	move.w	#color02,(a0)+
	move.w	d2,(a0)+
.next	addq.w	#1,d0
	cmp.w	#SCREEN_TOP+HEIGHT,d0
	bne	.line
	move.l	#$fffffffe,(a0)
	rts

Effect_Show::
.next	move.l	Screens+screen_planes(pc),a5
	bsr	Clear
	bsr	Fly
	bsr	MakeMatrix
	bsr	Project
	bsr	TurnFaces
	bsr	DrawEdges
	addq.w	#1,Time
	BLIT_WAIT
	lea	Screens(pc),a0
	bsr	Screen_Flip
	beq	.next
	rts

; Starts to clear the sheet at a5.
Clear:
	lea	sheet_plane(a5),a0
	add.w	sheet_offset(a5),a0
	BLIT_WAIT
	move.l	#DEST<<16,bltcon0(a6)
	move.l	a0,bltdpt(a6)
	move.w	sheet_modulo(a5),bltdmod(a6)
	move.w	sheet_size(a5),bltsize(a6)
	rts

; ---- The flight

; PHASE speed,start: d0 = an angle that grows with the time.
PHASE	macro
	moveq	#\1,d0
	muls	Time(pc),d0
	add.w	#\2,d0
	endm

; Sets Distance and Centre. The smaller the ship looks, the farther it may stray from the middle,
; so no line ever needs clipping.
Fly:
	PHASE	1,SINE_STEPS/4
	bsr	Trig_SinCos
	add.w	#SINE_ONE,d0
	mulu	d0,d0			; squared, so that it stays near for longer
	swap	d0
	mulu	#4*(FARTHEST-NEAREST),d0
	swap	d0
	add.w	#NEAREST,d0
	move.w	d0,Distance
	move.l	#REACH*FOCUS,d2
	divu	d0,d2
	addq.w	#MARGIN+2,d2		; the ship's radius in lines, and what rounding adds
	PHASE	3,SINE_STEPS/2
	move.w	#WIDTH/4-1,d1
	sub.w	d2,d1
	add.w	d1,d1
	bsr	Trig_Wave
	add.w	#WIDTH/2,d0
	move.w	d0,Centre+vertex_x
	PHASE	2,SINE_STEPS/2
	moveq	#HEIGHT/2-1,d1
	sub.w	d2,d1
	bsr	Trig_Wave
	add.w	#HEIGHT/2,d0
	move.w	d0,Centre+vertex_y

; Notes in the sheet at a5 the square of d2 lines around Centre.
MarkSheet:
	sub.w	d2,d0
	mulu	#ROW_BYTES,d0
	add.w	d2,d2
	move.w	Centre+vertex_x(pc),d1
	move.w	d1,d3
	sub.w	d2,d1
	add.w	d2,d3
	lsr.w	#4,d1
	lsr.w	#4,d3
	sub.w	d1,d3
	addq.w	#1,d3			; words
	add.w	d1,d0
	add.w	d1,d0
	move.w	d0,sheet_offset(a5)
	moveq	#ROW_BYTES/2,d0
	sub.w	d3,d0
	add.w	d0,d0
	move.w	d0,sheet_modulo(a5)
	addq.w	#1,d2
	lsl.w	#6,d2
	or.w	d3,d2
	move.w	d2,sheet_size(a5)
	rts

; ---- The matrix. Its rows are where the ship's x, y and z axes point, times SINE_ONE.

AXIS_X		= 0
AXIS_Y		= 2
AXIS_Z		= 4
MATRIX_ROW	= 6

; TURN axis,towards axis,speed,start
TURN	macro
	PHASE	\3,\4
	lea	Matrix+\1(pc),a0
	lea	Matrix+\2(pc),a1
	bsr	Rotate
	endm

MakeMatrix:
	movem.l	Identity(pc),d0-d4
	movem.l	d0-d4,Matrix
	TURN	AXIS_X,AXIS_Y,2,0
	TURN	AXIS_Y,AXIS_Z,1,SINE_STEPS/2
	TURN	AXIS_Z,AXIS_X,3,SINE_STEPS/8
	rts

; Multiplies the matrix by that of a turn through the angle d0, which changes only the two columns
; at a0 and a1.
Rotate:
	bsr	Trig_SinCos
	moveq	#3-1,d7
.row	move.w	(a0),d2
	move.w	(a1),d3
	move.w	d2,d4
	move.w	d3,d5
	muls	d1,d2
	muls	d0,d3
	muls	d0,d4
	muls	d1,d5
	sub.l	d3,d2
	add.l	d5,d4
	asl.l	#16-SINE_SHIFT,d2
	asl.l	#16-SINE_SHIFT,d4
	swap	d2
	swap	d4
	move.w	d2,(a0)
	move.w	d4,(a1)
	addq.l	#MATRIX_ROW,a0
	addq.l	#MATRIX_ROW,a1
	dbf	d7,.row
	rts

; ---- The points

; COORDINATE axis,result: of the point d0 to d2, with that of its mirror image in the upper word.
COORDINATE macro
	move.w	Matrix+MATRIX_ROW+\1(pc),\2
	muls	d1,\2
	move.w	Matrix+2*MATRIX_ROW+\1(pc),d6
	muls	d2,d6
	add.l	d6,\2
	move.w	Matrix+\1(pc),d6
	muls	d0,d6
	move.l	\2,a2
	sub.l	d6,\2
	add.l	a2,d6
	swap	d6
	move.w	d6,\2
	endm

; Puts the place d3.w to d5.w in perspective, as the vertex at (a1)+.
ADD_VERTEX macro
	move.w	Distance(pc),d1
	add.w	d5,d1
	move.l	#2*FOCUS<<16,d0		; a hires pixel is half as wide as a line is high
	divu	d1,d0
	move.w	d3,d1
	muls	d0,d1
	swap	d1
	add.w	Centre+vertex_x(pc),d1
	move.w	d1,(a1)+
	muls	d4,d0
	swap	d0
	asr.w	#1,d0
	add.w	Centre+vertex_y(pc),d0
	move.w	d0,(a1)+
	endm

; Every point makes two vertices, since the ship is symmetric.
Project:
	lea	Points(pc),a0
	lea	Vertices,a1
	moveq	#POINTS-1,d7
.point	movem.w	(a0)+,d0-d2
	COORDINATE AXIS_X,d3
	COORDINATE AXIS_Y,d4
	COORDINATE AXIS_Z,d5
	ADD_VERTEX
	swap	d3
	swap	d4
	swap	d5
	ADD_VERTEX
	dbf	d7,.point
	rts

; ---- The lines

; Sets a byte of Seen for each face whose corners go clockwise on the screen.
TurnFaces:
	lea	Faces(pc),a0
	lea	Vertices,a1
	lea	Seen,a2
	st	(a2)+			; face 0, for edges that belong to none
	moveq	#FACES-1,d7
.face	movem.w	(a0)+,d0/d2/d4
	movem.w	(a1,d0.w),d0-d1
	movem.w	(a1,d2.w),d2-d3
	movem.w	(a1,d4.w),d4-d5
	sub.w	d0,d2
	sub.w	d1,d3
	sub.w	d0,d4
	sub.w	d1,d5
	muls	d5,d2
	muls	d4,d3
	cmp.l	d3,d2
	sge	(a2)+
	dbf	d7,.face
	rts

; In the sheet at a5. An edge is its two faces, then its two vertices.
DrawEdges:
	moveq	#ROW_BYTES,d0
	bsr	Line_Begin
	lea	Vertices,a4
	lea	Seen,a2
	lea	Edges(pc),a3
	moveq	#EDGES-1,d7
.edge	movem.w	(a3)+,d0-d3
	move.b	(a2,d0.w),d4
	or.b	(a2,d1.w),d4
	ext.w	d4
	or.w	#DOTS,d4
	movem.w	(a4,d2.w),d0-d1
	movem.w	(a4,d3.w),d2-d3
	lea	sheet_plane(a5),a0
	bsr	Line_DrawQuickly
	dbf	d7,.edge
	rts

Time:		dc.w	0		; pictures drawn
Distance:	dc.w	0
Centre:		dc.w	0,0
Screens:	dc.l	FirstList,FirstSheet,SecondList,SecondSheet

; Both have a spare word, to be copied as longs.
Matrix:		dcb.w	10,0
Identity:	dc.w	SINE_ONE,0,0,0,SINE_ONE,0,0,0,SINE_ONE,0

ListHead:
	COP_POINTERS bpl1pt,2
	COP_MOVE diwstrt,SCREEN_TOP<<8|SCREEN_LEFT
	COP_MOVE diwstop,((SCREEN_TOP+HEIGHT)&$ff)<<8|((SCREEN_LEFT+WIDTH/2)&$ff)
	COP_MOVE ddfstrt,$3c
	COP_MOVE ddfstop,$d4
	COP_MOVE bplcon0,BPLCON0_HIRES|2*BPLCON0_PLANE|BPLCON0_COLOR
	COP_MOVE color00,$001
	COP_MOVE color01,$7fd		; the ship
	COP_MOVE color03,$dff		; and where it crosses the sky's plane
HEAD_SIZE	= *-ListHead
LIST_SIZE	= HEAD_SIZE+8*HEIGHT+8

Points:		incbin	"points.bin"
Faces:		incbin	"faces.bin"
Edges:		incbin	"edges.bin"
SkyColours:	incbin	"sky-colours.bin"

	section	data_c

Sky:		incbin	"sky.bin"

	section	bss

Vertices:	ds.b	2*POINTS*VERTEX_SIZE
Seen:		ds.b	1+FACES
	even

	section	bss_c

FirstList:	ds.b	LIST_SIZE
SecondList:	ds.b	LIST_SIZE
FirstSheet:	ds.b	SHEET_SIZE
SecondSheet:	ds.b	SHEET_SIZE
