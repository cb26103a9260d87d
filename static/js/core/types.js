// The shapes that the page's modules share. This file holds no code.

/** @typedef {[number, number]} Pair */
/** @typedef {1 | -1} Label */
/** @typedef {{x: Pair, y: Pair}} Bounds */
/** @typedef {unknown} Markup Anything that lit-html renders. */

// ---- The state

/**
 * @typedef {object} Point
 * @property {number} x
 * @property {number} y
 * @property {Label} label
 * @property {number} weight
 * @property {number[]} [features] The whole row, when the data has more than the two shown.
 */

/** @typedef {"linear" | "poly" | "rbf"} Kernel */
/** @typedef {number | "inf"} Penalty */
/** @typedef {{C: Penalty, kernel: Kernel, gamma: number, degree: number, coef0: number}} Settings */
/** @typedef {{x: string, y: string, positive: string, negative: string}} Names */
/** @typedef {Bounds & {equal: boolean}} View The region that must be visible. */

/**
 * @typedef {object} State
 * @property {number} version
 * @property {Point[]} points
 * @property {Settings} settings
 * @property {Names} names An empty name stands for the default.
 * @property {View} view
 * @property {Record<string, boolean>} layers Overrides of each layer's default.
 * @property {string} tool
 * @property {string | null} panel
 * @property {Record<string, object | null>} slots Each feature's own settings; null is the default.
 */

/** @typedef {Partial<State>} Patch */

/**
 * @typedef {object} Data A data set, as a preset or an import gives it.
 * @property {Point[]} points
 * @property {Partial<Names>} [names]
 * @property {Partial<Settings>} [settings]
 * @property {View} [view]
 * @property {State["slots"]} [slots]
 */

// ---- The server's side

/**
 * @typedef {object} FitRequest
 * @property {number[][]} X
 * @property {number[]} y
 * @property {Penalty} C
 * @property {Kernel} kernel
 * @property {number} [gamma]
 * @property {number} [degree]
 * @property {number} [coef0]
 * @property {number[]} [sample_weight]
 * @property {number[][]} [X_test]
 * @property {Bounds & {field?: number}} [view]
 */

/** @typedef {"outside" | "on_margin" | "inside" | "on_boundary" | "misclassified"} Role */
/** @typedef {{boundary: Pair[][], positive: Pair[][], negative: Pair[][]}} Curves */
/** @typedef {{w: number[], b: number}} Plane */

/**
 * @typedef {object} FitResult
 * @property {number[]} classes
 * @property {{w: number[] | null, b: number, b_range: Pair | null}} hyperplane
 * @property {{width: number | null, positive: Plane | null, negative: Plane | null}} margin
 * @property {number[]} support_vectors
 * @property {number[]} alpha
 * @property {number[]} slack
 * @property {number[]} decision
 * @property {Role[]} roles
 * @property {{primal: number, dual: number, gap: number, kkt_violation: number}} certificate
 * @property {number} squared_norm
 * @property {Partial<Settings>} params
 * @property {{decision: number[], labels: number[]} | null} test
 * @property {Curves | null} curves
 * @property {number[][] | null} field
 */

/**
 * @typedef {object} Fit An answer, together with exactly what it answers.
 * @property {State} state
 * @property {Point[]} points
 * @property {FitRequest} request
 * @property {FitResult} result
 * @property {Penalty} C The C really used.
 * @property {import("./server.js").Refusal | null} fallback Why C was lowered, if it was.
 * @property {Record<string, unknown>} extras What each hook's `complete` returned.
 */

// ---- The picture

/** @typedef {Bounds & {values: number[][]}} Field f on a grid of nodes; row 0 is the lowest. */

/**
 * @typedef {object} Model What is drawn of an answer. Its arrays index its own `points`.
 * @property {Point[]} points
 * @property {Pair | null} w
 * @property {number} b
 * @property {Curves | null} curves
 * @property {Field | null} field
 * @property {number[]} [alpha]
 * @property {number[]} [slack]
 * @property {number[]} [decision]
 * @property {Role[]} [roles]
 */

/**
 * @typedef {object} Scene
 * @property {State} state
 * @property {Fit | null} fit
 * @property {Point[]} points
 * @property {Set<number>} hollow
 * @property {Model | null} model
 * @property {Names} names
 * @property {string[]} [variables] The names in the equation, when they are not the plot's axes.
 * @property {View} view
 * @property {string | null} locked Why points cannot be added or moved.
 * @property {string | null} caption
 */

/**
 * @typedef {object} Frame The map between data units and pixels.
 * @property {number} width
 * @property {number} height
 * @property {Bounds} bounds
 * @property {Pair} scale Pixels per unit along each axis.
 * @property {(at: Pair) => Pair} toPixel
 * @property {(pixel: Pair) => Pair} toData
 */

/**
 * @typedef {"ink" | "muted" | "grid" | "surface" | "positive" | "negative" | "band" | "slack"
 *   | "accent" | "good"} Color
 */
/** @typedef {Record<Color, string>} Palette */
/** @typedef {[number, number, number]} Spot A centre and a radius, in pixels. */

/**
 * @typedef {object} Style
 * @property {Color} [stroke]
 * @property {Color} [fill]
 * @property {number} [width]
 * @property {number[]} [dash]
 * @property {number} [opacity]
 * @property {boolean} [closed]
 */

/**
 * @typedef {object} TextStyle
 * @property {Color} [color]
 * @property {number} [size]
 * @property {boolean} [bold]
 * @property {"start" | "middle" | "end"} [align]
 * @property {boolean} [halo]
 * @property {number} [rotate] In radians, clockwise.
 * @property {number} [opacity]
 */

/**
 * @typedef {object} Mark A small drawing that is repeated many times.
 * @property {string} key Marks with one key look the same.
 * @property {number} reach How far it extends from its centre.
 * @property {(painter: Painter, centre: Pair, opacity: number) => void} draw
 */

/**
 * @typedef {object} Painter All that a layer may draw with. Units are pixels, and y points down.
 * @property {Palette} palette
 * @property {string} font
 * @property {(polylines: Pair[][], style: Style) => void} path Fills by the even-odd rule.
 * @property {(spots: Spot[], style: Style) => void} circles
 * @property {(spots: Spot[], style: Style) => void} squares
 * @property {(text: string, at: Pair, style?: TextStyle) => void} text Centred vertically.
 * @property {(image: HTMLCanvasElement, box: [number, number, number, number], opacity?: number) => void} image
 * @property {(text: string, size?: number) => number} measure
 * @property {(mark: Mark, pixels: Pair[], opacity: number) => void} [stamp] A quicker way to repeat a mark.
 */

/** @typedef {{label: string, swatch: (painter: Painter) => void}} LegendEntry A swatch is 28 × 18. */

// ---- What a feature can add

/**
 * @typedef {object} Layer
 * @property {string} id
 * @property {string} [title] With a title it has a switch; without, it is always drawn.
 * @property {boolean} [on]
 * @property {number} order
 * @property {string[]} [symbols] It is drawn, and lit, while one of these is highlighted.
 * @property {boolean} [screenOnly]
 * @property {boolean} [timeless] It shows nothing of the answer, so it does not fade when that is overdue.
 * @property {(scene: Scene) => boolean} [applies]
 * @property {(painter: Painter, scene: Scene, frame: Frame, lit: boolean) => void} draw
 * @property {(scene: Scene) => LegendEntry[]} [legend]
 */

/** @typedef {{at: Pair, pixel: Pair, index: number | null, shift: boolean, touch: boolean}} Pointer */

/**
 * @typedef {object} Gesture
 * @property {(pointer: Pointer) => void} [move]
 * @property {(pointer: Pointer) => void} [release]
 * @property {() => void} [cancel]
 */

/**
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} title
 * @property {string} icon SVG path data for a 24 × 24 box.
 * @property {string} key
 * @property {string} hint
 * @property {() => string | null} [obstacle] Why it cannot work just now, and what to do.
 * @property {string} [cursor]
 * @property {boolean} [editsPoints] So it cannot work while the scene is locked.
 * @property {Label} [label] The class that a tap adds.
 * @property {(pointer: Pointer) => Gesture | null} [press] Null leaves it to dragging and panning.
 * @property {(event: KeyboardEvent) => boolean} [keydown] True if it took the key.
 * @property {() => Markup} [render]
 */

/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} title
 * @property {"answer" | "working"} group
 * @property {() => boolean} [applies]
 * @property {() => Markup} render
 */

/** @typedef {{size: number, noise: number, seed: number}} Recipe */

/**
 * @typedef {object} Preset
 * @property {string} id
 * @property {string} title
 * @property {string} [credit]
 * @property {boolean} [adjustable] Whether size and noise apply.
 * @property {Point[]} [thumbnail] Needed when `make` is asynchronous.
 * @property {(recipe: Recipe) => Data | Promise<Data>} make
 */

/** @typedef {{id: string, title: string, icon: string, run: () => void}} Action */
/** @typedef {{id: string, section: "data" | "model" | "result", render: () => Markup}} Control */

/**
 * @typedef {object} Hook
 * @property {string} id
 * @property {(request: FitRequest, state: State) => FitRequest} [request]
 * @property {(fit: Fit, signal: AbortSignal) => Promise<unknown>} [complete]
 * @property {(scene: Scene) => Scene} [scene]
 */

/**
 * @typedef {object} Feature
 * @property {Layer[]} [layers]
 * @property {Tool[]} [tools]
 * @property {Panel[]} [panels]
 * @property {Preset[]} [presets]
 * @property {Action[]} [actions]
 * @property {Control[]} [controls]
 * @property {Hook[]} [hooks]
 * @property {(options: {persist: boolean}) => void} [start] Runs once, after the state is loaded.
 */

export {};
