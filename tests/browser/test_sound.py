"""The cocktail party really sounds, and the sound follows the sliders while it plays."""

from tests.browser import driver

# Listen in on whatever goes to the loudspeaker, and report its power below and above 300 Hz.
# Only the siren sounds below.
EAVESDROP = """() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
        if (target instanceof AudioDestinationNode) {
            if (window.ear?.context !== this.context) {
                window.ear = new AnalyserNode(this.context, {smoothingTimeConstant: 0});
            }
            connect.call(this, window.ear);
        }
        return connect.call(this, target);
    };
    window.sirenShare = () => {
        const decibels = new Float32Array(ear.frequencyBinCount);
        ear.getFloatFrequencyData(decibels);
        const power = (bins) => bins.reduce((sum, level) => sum + 10 ** (level / 10), 0);
        const edge = Math.round(300 * ear.fftSize / ear.context.sampleRate);
        return power(decibels) > 1e-4 ? power(decibels.slice(0, edge)) / power(decibels) : NaN;
    };
}"""
CELL = "from lecture_lib.labs import nb01_learning as labs\nlabs.cocktail_party_lab()"


def test_a_recording_plays_follows_its_slider_and_stops(browser, server):
    with driver.notebook(browser, server, server.write("sound.ipynb", CELL)) as page:
        driver.run_all(page)
        page.evaluate(EAVESDROP)
        button = page.locator(".ll-sounds").get_by_role("button", name="microphone 1")
        slider = page.locator(".ll-lab .noUi-handle").first
        button.click()
        slider.press("Home")
        page.wait_for_function("sirenShare() < 0.001")
        slider.press("End")
        page.wait_for_function("sirenShare() > 0.5")
        button.click()
        page.wait_for_function("ear.context.state === 'closed'")

        button.click()
        driver.run_all(page)  # running the cell again must not leave a sound behind
        page.wait_for_function("ear.context.state === 'closed' && ear.context.currentTime < 11")
