function love.conf(configuration)
    configuration.window.title = "Choque platformer"
    configuration.window.width, configuration.window.height = 960, 544
    configuration.modules.audio = false
end
