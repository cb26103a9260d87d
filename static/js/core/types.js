// The shapes that the page's modules share. This file holds no code.

/** @typedef {[number, number]} Pair */
/** @typedef {1 | -1} Label */
/** @typedef {{x: Pair, y: Pair}} Bounds */
/** @typedef {unknown} Markup Anything that lit-html renders. */

// ---- The state

/** @typedef {"classify" | "regress" | "novelty"} Task */

/**
 * @typedef {object} Row One example, as it is stored.
 * @property {import("./sparse.js").Values} values Every feature, in the file's units.
 * @property {string} [text] The sentence whose words the values count.
 * @property {number} class An index into `classes`. Of two classes, 0 is +1 and 1 is −1.
 * @property {number} weight
 * @property {number} [target]
 * @property {boolean} [test] It is predicted, and takes no part in training.
 * @property {boolean} [validation] Only beside `test`: the search scores on it, and the test score leaves it out.
 */

/**
 * @typedef {object} Columns
 * @property {string[]} features Their names; none for clicked points.
 * @property {string} label The name of the class column.
 * @property {string | null} target The name of the rows' `target`. If null, a regression predicts the feature
 *   on the vertical axis.
 * @property {Pair} shown Which features are across and up.
 * @property {boolean} all Whether all the features are fitted, and not only those shown.
 * @property {string[]} [names] What the features are shown as, if a list has named them.
 * @property {number} [words] The features are words, and so many of the training rows' commonest are fitted.
 * @property {boolean} translated These names and the classes' are English, and shown in the page's language.
 */

/** @typedef {"none" | "standard" | "range"} Scaling */
/** @typedef {{positive: number, negative: number | null}} ClassPair A null `negative` is all the rest. */
/** @typedef {string} Kernel A name in `KERNELS`. */
/** @typedef {number | "inf"} Penalty */

/**
 * @typedef {object} Settings
 * @property {Penalty} C
 * @property {Kernel} kernel
 * @property {number | "scale"} gamma
 * @property {number} degree
 * @property {number} coef0
 * @property {"hinge" | "squared_hinge"} loss
 * @property {number} epsilon
 * @property {number | null} nu It replaces C to classify, and ε to regress.
 * @property {"ovo" | "ovr"} multiclass
 * @property {string} [feature_map] The text of My φ, whose kernel is "features".
 * @property {string} [formula] The text of My K.
 */

/**
 * @typedef {object} Pin A model kept for comparison. It is fitted again on the present rows.
 * @property {string} name
 * @property {"svm" | "logistic"} method
 * @property {Task} task
 * @property {Settings} settings
 * @property {Scaling} scaling
 * @property {Pair} shown
 * @property {boolean} all
 */

/** @typedef {Bounds & {equal: boolean, auto?: boolean}} View What must be visible. `auto` follows a projection. */

/**
 * @typedef {object} State
 * @property {number} version
 * @property {Task} task
 * @property {Row[]} rows
 * @property {string[]} classes Their names. An empty name stands for the default.
 * @property {Columns} columns
 * @property {Scaling} scaling
 * @property {ClassPair | null} focus Of three or more classes, the one machine to show.
 * @property {Settings} settings
 * @property {Pin[]} pins
 * @property {View} view
 * @property {Record<string, boolean>} layers Overrides of each layer's default.
 * @property {string} tool
 * @property {string | null} panel
 * @property {Record<string, object | null>} slots Each feature's own settings; null is the default.
 */

/** @typedef {Partial<State>} Patch */

/**
 * @typedef {object} Data A data set, as a preset or an import gives it.
 * @property {Row[]} rows
 * @property {Task} [task]
 * @property {string[]} [classes]
 * @property {Partial<Columns>} [columns]
 * @property {Scaling} [scaling]
 * @property {Partial<Settings>} [settings]
 * @property {View} [view]
 * @property {State["slots"]} [slots]
 */

// ---- What follows from the state

/** @typedef {"binary" | "multiclass" | Exclude<Task, "classify">} Kind The kind of problem on the screen. One machine of many is binary. */

/**
 * @typedef {object} Point A row that the task can use, as it is plotted. In regression y is its target.
 * @property {number} x
 * @property {number} y
 * @property {Label} label Its side in the two-class problem.
 * @property {number} weight In the fit: 0 for a test point, and for one that is aside.
 * @property {number} class
 * @property {number} row Its index in the state's rows.
 * @property {boolean} test
 * @property {boolean} [validation]
 * @property {boolean} aside One machine of many is shown, and this point is in neither of its classes.
 */

/** @typedef {{offset: number[], spread: number[]}} Scaler A feature is fitted as (value − offset) / spread. */
/** @typedef {{x: string, y: string, positive: string, negative: string}} Names */

// ---- The server's side

/**
 * @typedef {object} FitRequest A two-class problem.
 * @property {import("./sparse.js").Vector[]} X
 * @property {number[]} y
 * @property {Penalty} C
 * @property {Kernel} kernel
 * @property {Settings["loss"]} [loss]
 * @property {Settings["gamma"]} [gamma]
 * @property {number} [degree]
 * @property {number} [coef0]
 * @property {string[]} [feature_map]
 * @property {string} [formula]
 * @property {number[]} [sample_weight]
 * @property {import("./sparse.js").Vector[]} [X_test]
 * @property {Bounds & {field?: number}} [view]
 */

/**
 * @typedef {Omit<FitRequest, "y" | "C"> & {y?: number[], C?: Penalty, task?: Task, epsilon?: number,
 *   nu?: number, multiclass?: Settings["multiclass"], projection?: boolean}} AnyRequest
 */

/** @typedef {"outside" | "on_margin" | "inside" | "on_boundary" | "misclassified"} Role */
/** @typedef {{boundary: Pair[][], positive: Pair[][], negative: Pair[][]}} Curves */
/** @typedef {{w: number[], b: number}} Plane */
/** @typedef {{points: Pair[], width: number | null}} Projection */
/** @typedef {{points: number[][], grid: number[][][], boundary: number[][][]}} FeatureSpace */

/**
 * @typedef {object} FitResult
 * @property {number[]} classes
 * @property {{w: number[] | null, feature_w?: number[], b: number, b_range: Pair | null}} hyperplane With My φ,
 *   its w is `feature_w`.
 * @property {{width: number | null, positive: Plane | null, negative: Plane | null}} margin
 * @property {number[]} support_vectors
 * @property {number[]} alpha
 * @property {number[]} slack
 * @property {number[]} decision
 * @property {Role[]} roles
 * @property {{primal: number, dual: number, gap: number, kkt_violation: number, convex?: boolean | null}} certificate
 * @property {number} squared_norm
 * @property {Partial<Omit<Settings, "feature_map">>} params
 * @property {{decision: number[], labels: number[]} | null} test
 * @property {Curves | null} curves
 * @property {number[][] | null} field
 * @property {Projection} [projection]
 * @property {FeatureSpace} [feature_space]
 */

/** @typedef {Omit<FitResult, "classes" | "alpha" | "roles">} MachineResult What every single machine answers. */
/** @typedef {MachineResult & {dual_coef: number[], roles: ("inside_tube" | "on_tube" | "outside_tube")[]}} RegressionResult */
/** @typedef {MachineResult & {alpha: number[], roles: ("inlier" | "on_boundary" | "outlier")[]}} NoveltyResult */

/**
 * @typedef {object} MulticlassResult Its labels are indices into the state's classes.
 * @property {number[]} classes
 * @property {{negative: number | null, positive: number, rows: number[], fit: FitResult}[]} machines
 * @property {number[]} support_vectors
 * @property {number[]} labels
 * @property {Projection} [projection]
 * @property {FeatureSpace} [feature_space]
 * @property {{labels: number[]} | null} test
 * @property {{classes: Pair[][][], undecided: Pair[][]} | null} regions Outlines, in the order of `classes`.
 */

/**
 * An answer, together with exactly what it answers.
 * @template {Kind} K
 * @template Request, Result
 * @typedef {object} Answer
 * @property {K} kind
 * @property {State} state
 * @property {Point[]} points
 * @property {AnyRequest} sent The body that the server answered.
 * @property {Request} request The same, but for two classes with ν replaced by the C that it came to.
 * @property {Result} result
 * @property {Penalty} C The C really used. It is 1 for novelty, and for many machines that share a ν.
 * @property {import("./server.js").Refusal | null} fallback Why C was lowered, if it was.
 */

/** @typedef {Answer<"binary", FitRequest, FitResult>} Fit */
/** @typedef {Answer<"multiclass", AnyRequest, MulticlassResult>} MulticlassFit */
/** @typedef {Answer<"regress", AnyRequest, RegressionResult>} RegressionFit */
/** @typedef {Answer<"novelty", AnyRequest, NoveltyResult>} NoveltyFit */
/** @typedef {Fit | MulticlassFit | RegressionFit | NoveltyFit} AnyFit */

// ---- The picture

/** @typedef {Bounds & {values: number[][]}} Field f on a grid of nodes; row 0 is the lowest. */

/**
 * @typedef {object} Model What is drawn of an answer. Its arrays index its own `points`.
 * @property {Point[]} points
 * @property {Pair | null} w
 * @property {number} b
 * @property {Curves | null} curves
 * @property {Field | null} field
 * @property {boolean} [lacksMargin] Its f = ±1 means nothing, as with a perceptron.
 * @property {number} [constant] The one value of f, when w = 0.
 * @property {number[]} [alpha]
 * @property {number[]} [slack]
 * @property {number[]} [decision]
 * @property {Role[]} [roles]
 * @property {{classes: {class: number, outlines: Pair[][]}[], undecided: Pair[][]}} [regions] Of many classes.
 */

/**
 * @typedef {object} PanelModel A model that a panel shows in place of the answer, such as a step of SMO. The summary follows it.
 * @property {string} caption
 * @property {Model} model
 * @property {FitResult} [result] With none, the model is not proved optimal.
 * @property {"arrived" | "local" | "stopped" | "tried"} [verdict] With no result: where the method has stopped, if it has.
 * @property {boolean} [besideFit] The fit's own boundary stays, as a dotted line.
 * @property {Penalty} [C] The C really used.
 * @property {number | null} [width] 2/‖w‖, for a model whose w lies in a feature space.
 * @property {boolean} [outdated] A newer one is overdue, or was refused.
 */

/**
 * @typedef {object} Overlay Another boundary, drawn beside the model's.
 * @property {string} id
 * @property {string} label
 * @property {Pick<Model, "w" | "b" | "curves">} model
 * @property {Color} [color]
 * @property {number[]} [dash]
 */

/**
 * @typedef {object} Scene
 * @property {State} state
 * @property {Kind} kind
 * @property {Fit | null} fit The two-class answer, unless a panel shows its own model.
 * @property {AnyFit | null} anyFit The same, of any kind.
 * @property {PanelModel | null} panelModel
 * @property {Overlay[]} overlays
 * @property {ClassPair} pair The classes behind the labels +1 and −1.
 * @property {string[]} classNames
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
 *   | "accent" | "good" | "warn" | "opposite" | "blue" | "orange" | "green" | "purple" | "red" | "cyan"
 *   | "yellow" | "brown" | "pink" | "olive" | "grey"} Color
 */
/**
 * @typedef {object} Look How a class is drawn.
 * @property {Color} color
 * @property {"circle" | "square" | "triangle" | "diamond" | "star" | "wedge" | "cross" | "bowtie" | "dart"
 *   | "sparkle"} shape
 * @property {Label} [sign] Two classes bear + and −.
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
 * @property {(text: string, size?: number, bold?: boolean) => number} measure
 * @property {(mark: Mark, pixels: Pair[], opacity: number) => void} [stamp] A quicker way to repeat a mark.
 */

/**
 * @typedef {object} LegendEntry
 * @property {string} label
 * @property {(painter: Painter) => void} swatch It is 28 × 18.
 * @property {boolean} [isNarrow] Its swatch keeps to the middle 18 × 18.
 * @property {string | number} [key] For a swatch that can change while its label does not.
 * @property {{title: string, run: () => void}} [action]
 */

// ---- What a feature can add

/**
 * @typedef {object} Layer
 * @property {string} id
 * @property {string} [title] With a title it has a switch; without, it is always drawn.
 * @property {boolean} [on]
 * @property {number} order
 * @property {Kind[]} [kinds] By default only "binary".
 * @property {string[]} [symbols] It is drawn, and lit, while one of these is highlighted.
 * @property {boolean} [screenOnly]
 * @property {boolean} [timeless] It shows nothing of the answer, so it does not fade when that is overdue.
 * @property {(scene: Scene) => boolean} [applies]
 * @property {(painter: Painter, scene: Scene, frame: Frame, lit: boolean) => void} draw
 * @property {(scene: Scene) => LegendEntry[]} [legend]
 * @property {(scene: Scene, frame: Frame, pixel: Pair, reach: number) => Grip | null} [grip] What of it can be
 *   dragged from within `reach` of a pixel.
 * @property {Record<string, (scene: Scene, frame: Frame) => void>} [keys] Keys that do what dragging does.
 */

/** @typedef {{cursor: string, begin: () => Gesture, lacksHandle?: boolean}} Grip */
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
 * @property {string} [panel] The panel that opens when it is chosen.
 * @property {boolean} [editsPoints] So it cannot work while the scene is locked.
 * @property {number} [class] The class that a tap adds.
 * @property {Kind[]} [kinds] By default only "binary".
 * @property {() => boolean} [applies]
 * @property {(pointer: Pointer) => Gesture | null} [press] Null lets the press drag a point or pan, as usual.
 * @property {(event: KeyboardEvent) => boolean} [keydown] True if it took the key.
 * @property {() => Markup} [render]
 */

/**
 * @typedef {object} Tab One of a panel's views, under a name of its own.
 * @property {string} id
 * @property {string} title
 * @property {Kind[]} [kinds] By default the panel's.
 * @property {boolean} [isAdvanced] It is left off the first screen, and shows once its group is open.
 * @property {() => boolean} [isChosen]
 * @property {() => Patch} [patch] Chooses it, and leaves the model as it is.
 */

/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} title
 * @property {"examples" | "theory" | "training" | "kernel" | "test"} group
 * @property {Tab[]} [tabs] By default it has one, with its own id and title.
 * @property {Kind[]} [kinds] By default only "binary".
 * @property {() => boolean} [applies]
 * @property {() => Markup} render
 */

/**
 * @typedef {object} Depiction How rows of more features than the plot has axes are shown: as pictures, sentences or
 *   named values. The first that applies is used, under the plot and in every gallery.
 * @property {string} id
 * @property {() => boolean} applies
 * @property {(row: Row) => Markup} row Inline content with nothing to press, as it may stand in a button.
 * @property {boolean} [isTile] Rows stand side by side, and not one to a line.
 * @property {(w: number[], sides: ClassPair) => Markup} [weights] A linear w over the fitted features, in place
 *   of its bars.
 * @property {boolean} [hasOneUnit] Its features compare as they are, so scaling them is not advised.
 * @property {() => void} [beginTrial] Runs once the toolbar's button has opened `trial`.
 * @property {string} [trial] The panel in which the student makes a row of their own.
 */

/** @typedef {{size: number, noise: number, seed: number}} Recipe */

/**
 * @typedef {object} Preset
 * @property {string} id
 * @property {string} title
 * @property {string} [credit]
 * @property {boolean} [adjustable] Whether size and noise apply.
 * @property {Task} [task] By default "classify".
 * @property {boolean} [manyClasses] It has three or more.
 * @property {Data} [thumbnail] Needed when `make` is asynchronous.
 * @property {(painter: Painter) => void} [drawThumbnail] In place of points. It is 64 × 44.
 * @property {boolean} [isFolded] Among clicked points it waits behind “More data”.
 * @property {string} [panel] It opens with this panel.
 * @property {(recipe: Recipe) => Data | Promise<Data>} make
 */

/** @typedef {{id: string, title: string, icon: string, run: () => void}} Action */
/** @typedef {{id: string, section: "data" | "model" | "result", kinds?: Kind[], render: () => Markup}} Control */

/**
 * @typedef {object} Hook
 * @property {string} id
 * @property {(request: AnyRequest) => AnyRequest} [request]
 * @property {(scene: Scene) => Scene} [scene] It may lock, hide or project, but not swap the model.
 */

/**
 * @typedef {object} Feature
 * @property {Layer[]} [layers]
 * @property {Tool[]} [tools]
 * @property {Panel[]} [panels]
 * @property {Depiction[]} [depictions]
 * @property {Preset[]} [presets]
 * @property {Action[]} [actions]
 * @property {Control[]} [controls]
 * @property {Hook[]} [hooks]
 * @property {(() => PanelModel | null)[]} [panelModels] The first that is not null is shown.
 * @property {(() => Overlay[])[]} [overlays]
 * @property {(options: {persist: boolean}) => void} [start] Runs once, after the state is loaded.
 */

export {};
